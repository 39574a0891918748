/* Keeps the meaning of a picture's numbers, or converts them to one that the output can state. */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

/* Refuses a picture whose colours GIMP can neither convert nor mark. */
bool ts_colours_check(const TsFilePicture *picture, const TsOutputFile *output, GError **error);

/* False if GIMP fails. */
bool ts_colours_fit(TsFilePicture *picture, const TsOutputFile *output);
