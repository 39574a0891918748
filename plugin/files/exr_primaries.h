/* GIMP's exporter pairs primaries that a profile has adapted to D50 with the white before that. */
#pragma once

#include "plugin/files/picture.h"

/* Corrects them in the exported OpenEXR; that library cannot change a header in place. */
bool ts_exr_correct_primaries(const TsFilePicture *picture, const char *path, GError **error);
