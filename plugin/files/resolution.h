/* A picture's dots per inch, which a format has in a place of its own, in Exif, or nowhere. */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

/* Gives it to the image; false if the file states none. */
bool ts_resolution_read(const TsFilePicture *picture, GimpMetadata *tags);

/* For a picture that states one. True if it had to go into the tags. */
bool ts_resolution_fit(GimpMetadata *tags, const TsFilePicture *picture,
                       const TsOutputFile *output);
