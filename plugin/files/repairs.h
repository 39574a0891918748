/* Undoes what GIMP's loader did wrong, so that the layer has the pixels as the file stores them. */
#pragma once

#include "plugin/files/picture.h"

bool ts_file_picture_repair(TsFilePicture *picture, GError **error);
