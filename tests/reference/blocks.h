/* The stages that remove noise, as docs/methods/denoise.md defines them. Pictures have no alpha. */
#pragma once

#include "core/stages/groups.h"
#include "tests/reference/picture.h"

typedef struct {
    const Picture *input, *guide; /* whole layers; without a guide, blocks are thresholded */
    TsBorder border;
    const TsNoise *noise;
} BlockJob;

Picture reference_shrink(BlockJob job, const TsAssumedNoise *assumed);
Picture reference_groups(BlockJob job, const TsGroups *settings);
