/* Filters one channel of a group, in the domain of its blocks' DCT. A lane is a member. */
#pragma once

#include "core/stages/groups.h"
#include "cpu_fallback/rows/simd.h"

#define ts_group_noise TS_PER_SET(ts_group_noise)
#define ts_estimate_brightness TS_PER_SET(ts_estimate_brightness)
#define ts_estimate_colour TS_PER_SET(ts_estimate_colour)

enum { TS_MEMBER_VECTORS = TS_GROUP_MEMBERS / TS_LANES };

/* One number of each member. */
typedef union {
    TsFloats v[TS_MEMBER_VECTORS];
    float of[TS_GROUP_MEMBERS];
} TsMembers;

/* Of one channel, before the gain. */
typedef struct {
    const TsGroups *settings;
    bool is_absent;
    float variances[TS_FREQUENCIES], typical;
    float scales[TS_FREQUENCIES]; /* the roots of the weights in the regression */
} TsGroupNoise;

TsGroupNoise ts_group_noise(const TsNoise *noise, const TsGroups *settings, int channel);

/* Each turns the input's TS_FREQUENCIES coefficients into the changes to them, and spoils the
 * guide's. */
void ts_estimate_brightness(const TsGroupNoise *noise, float gain, TsMembers *input,
                            TsMembers *guide, TsMembers *weights);
void ts_estimate_colour(const TsGroupNoise *noise, float gain, TsMembers *input, TsMembers *guide);
