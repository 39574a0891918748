/* The file that a picture is to become. */
#pragma once

#include "batch/batch.h"
#include "plugin/files/picture.h"

typedef struct {
    const char *path;
    const TsFileType *type; /* NULL if only GIMP knows the format */
    const TsOptions *options;
    bool is_lossless;
    bool is_huge; /* it may pass 4 GB, which needs a BigTIFF */
} TsOutputFile;

/* Of a format that only GIMP knows, nothing but colour is sure. */
static inline bool ts_output_holds(const TsOutputFile *output, TsHolds what)
{
    return (output->type ? output->type->holds : TS_HOLDS_GREY | TS_HOLDS_COLOUR) & what;
}

static inline bool ts_output_holds_depth(const TsOutputFile *output, TsDepth depth)
{
    const TsFileType *type = output->type;
    return depth.bits <= (!type ? 8 : depth.is_float ? type->float_bits : type->bits);
}

static inline bool ts_output_has_quirk(const TsOutputFile *output, TsQuirks quirk)
{
    return output->type && output->type->quirks & quirk;
}
