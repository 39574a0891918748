/* Changes a filtered picture into what its output can hold, and lists what that loses. */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

bool ts_file_picture_fit(TsFilePicture *picture, const TsOutputFile *output, GError **error);
