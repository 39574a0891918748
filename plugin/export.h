/* Writes an image with the profile and metadata that it came with. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* In the format of the path's extension. On failure, the PDB's last error says why. */
bool ts_export(GimpImage *image, const char *path);
