#include "core/stage.h"

#include "core/resample.h"

static void widen_to_taps(TsResampleAxis axis, int *start, int *length)
{
    int first = ts_resample_taps(axis, *start).first;
    int last = ts_resample_taps(axis, *start + *length - 1).first;
    *start = first;
    *length = last - first + ts_resample_tap_count(axis);
}

TsRect ts_stage_input_rect(const TsStage *stage, TsRect output)
{
    if (stage->kind != TS_STAGE_RESAMPLE)
        return ts_rect_grow(output, stage->reach_x, stage->reach_y);
    widen_to_taps(stage->resample.x, &output.x, &output.width);
    widen_to_taps(stage->resample.y, &output.y, &output.height);
    return output;
}
