/* gexiv2, which libgimp has loaded under a name that differs between GIMP 3.0 and 3.2. Errors are
 * dropped: a tag that cannot be read is absent. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* Before any of the others. */
bool ts_exiv_open(GString *losses);

/* The names of the Exif, XMP and IPTC tags. */
char **ts_exiv_names(GimpMetadata *tags);

char *ts_exiv_get(GimpMetadata *tags, const char *name);
void ts_exiv_set(GimpMetadata *tags, const char *name, const char *value);

/* With the XMP structure that it is a part of. */
void ts_exiv_remove(GimpMetadata *tags, const char *name);

/* The text of a JPEG's comment segment, or NULL. */
void ts_exiv_set_comment(GimpMetadata *tags, const char *comment);

/* Removes the Exif tags and returns them encoded, or NULL. */
GBytes *ts_exiv_take_exif(GimpMetadata *tags);
