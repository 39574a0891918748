/* Gives GIMP's PNG the chunks that its exporter cannot write. libpng could add them only by
 * encoding the pixels again. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *original; /* a PNG whose texts, geometry and private chunks to take; or NULL */
    bool takes_colours;   /* the original's colour chunks too, instead of the file's */
    bool is_data;         /* no colour chunks at all */
    GBytes *exif;         /* or NULL */
} TsPngChanges;

bool ts_png_amend(const char *path, const TsPngChanges *changes, GString *losses, GError **error);
