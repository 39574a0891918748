/* Opens a file as one picture: a batch's input, or a recipe's map. */
#pragma once

#include "plugin/files/picture.h"

/* Fills in a new picture, which the caller clears in any case. */
bool ts_file_picture_load(const char *path, TsFilePicture *picture, GError **error);
