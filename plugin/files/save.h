/* Writes a filtered picture with all that the output can hold. */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

/* That of the path's extension, or else the picture's own, or NULL. */
const TsFileType *ts_file_picture_output_type(const TsFilePicture *picture, const char *path);

/* Adds to the picture's losses; with the option `strict`, any loss is an error. */
bool ts_file_picture_save(TsFilePicture *picture, const char *path, const TsOptions *options,
                          GError **error);

/* A sentence that lists them, or NULL if there are none. */
char *ts_file_picture_describe_losses(const TsFilePicture *picture);
