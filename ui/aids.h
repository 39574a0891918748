/* Ways of looking at a result that change none of its pixels, and the steps that they suit. */
#pragma once

#include "ui/pipeline.h"

typedef enum {
    TS_AID_STRETCH,
    TS_AID_SECOND_OUTPUT,
    TS_AID_LIT,
    TS_AID_MARKS_SHARP,
    TS_AID_TILED,
    TS_AID_COUNT,
} TsAid;

typedef struct {
    bool is_on[TS_AID_COUNT];
    double light_angle; /* whence the light comes, in radians clockwise from the right */
} TsAids;

/* The last of the TsPipelineSteps that the aid is about. NULL if it suits none. */
const TsPipelineStep *ts_aid_step(TsAid aid, const GArray *steps);

/* Whether its result is the same picture, changed in the small. */
bool ts_filter_keeps_tones(const TsFilter *filter);
