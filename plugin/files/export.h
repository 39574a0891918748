/* Runs GIMP's exporter, with the settings that keep what a fitted picture has. */
#pragma once

#include "plugin/files/metadata.h"

bool ts_export(const TsFilePicture *picture, const TsMetadata *metadata, const TsOutputFile *output,
               GError **error);
