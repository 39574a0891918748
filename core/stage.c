#include "core/stage.h"

static void widen_to_taps(TsResampleAxis axis, int *start, int *length)
{
    int first = ts_resample_taps(axis, *start).first;
    int last = ts_resample_taps(axis, *start + *length - 1).first;
    *start = first;
    *length = last - first + axis.tap_count;
}

static TsRect resampled_rect(const TsStage *stage, TsRect output)
{
    widen_to_taps(stage->resample.x, &output.x, &output.width);
    widen_to_taps(stage->resample.y, &output.y, &output.height);
    return output;
}

static TsRect rect_without_margin(const TsStage *stage, TsRect output)
{
    output.x -= stage->known.margin;
    output.y -= stage->known.margin;
    return output;
}

static void widen_to_sites(TsSampleAxis axis, int *start, int *length)
{
    int last = ts_sampled_pixel(axis, *start + *length - 1);
    *start = ts_sampled_pixel(axis, *start);
    *length = last - *start + 1;
}

static TsRect sampled_rect(const TsStage *stage, TsRect output)
{
    widen_to_sites(stage->noise_sample.x, &output.x, &output.width);
    widen_to_sites(stage->noise_sample.y, &output.y, &output.height);
    return output;
}

static TsRect rect_of_bin_centres(const TsStage *stage, TsRect output)
{
    TsBin bin = stage->bin;
    int x = ts_bin_centre(bin.x, output.x), y = ts_bin_centre(bin.y, output.y);
    return (TsRect){x, y, ts_bin_centre(bin.x, output.x + output.width - 1) + 1 - x,
                    ts_bin_centre(bin.y, output.y + output.height - 1) + 1 - y};
}

const TsStageTraits ts_stage_traits[TS_STAGE_KINDS] = {
    [TS_STAGE_POINTWISE] = {TS_LOADS_ANYTHING},
    [TS_STAGE_SEPARABLE] = {TS_LOADS_ANYTHING},
    [TS_STAGE_BINOMIAL] = {TS_LOADS_ANYTHING},
    [TS_STAGE_DENSE] = {TS_LOADS_ANYTHING},
    [TS_STAGE_GRADIENT] = {TS_LOADS_ANYTHING, .loses_alpha = true},
    [TS_STAGE_HESSIAN] = {TS_LOADS_FLOATS},
    [TS_STAGE_RIDGE] = {TS_LOADS_FLOATS},
    [TS_STAGE_REDUCE] = {TS_LOADS_ANYTHING, .writes_itself = true, .input_rect = resampled_rect},
    [TS_STAGE_EXPAND] = {TS_LOADS_FLOATS, .input_rect = resampled_rect},
    [TS_STAGE_SUMMARISE] = {TS_LOADS_ANYTHING, .writes_itself = true, .input_rect = resampled_rect},
    [TS_STAGE_REMAP] = {TS_LOADS_FLOATS, .spans = {[TS_REMAP_CHANGE] = TS_SPAN_INPUT},
                        .input_rect = resampled_rect},
    [TS_STAGE_BOX] = {TS_LOADS_WEIGHTED},
    [TS_STAGE_BIN] = {TS_LOADS_FLOATS, .inside_only = true, .input_rect = rect_of_bin_centres},
    [TS_STAGE_GUIDED] = {TS_LOADS_STRAIGHT, .loses_alpha = true},
    [TS_STAGE_BILATERAL] = {TS_LOADS_STRAIGHT, .loses_alpha = true, .inside_only = true},
    [TS_STAGE_MEDIAN] = {TS_LOADS_SAMPLES, .writes_itself = true},
    [TS_STAGE_OPENING] = {TS_LOADS_STRAIGHT, .loses_alpha = true},
    [TS_STAGE_SPREAD] = {TS_LOADS_ANYTHING},
    [TS_STAGE_BLOOM] = {TS_LOADS_STRAIGHT, .writes_itself = true},
    [TS_STAGE_DEPTH] = {TS_LOADS_FLOATS, .writes_itself = true},
    [TS_STAGE_FILL_HOLES] = {TS_LOADS_SAMPLES, .writes_itself = true, .whole = true,
                             .in_place = true},
    [TS_STAGE_DEFOCUS] = {TS_LOADS_WEIGHTED, .spans = {TS_SPAN_INPUT}},
    [TS_STAGE_CANNY_THIN] = {TS_LOADS_FLOATS, .writes_itself = true},
    [TS_STAGE_CANNY_LINK] = {TS_LOADS_SAMPLES, .writes_itself = true, .whole = true,
                             .in_place = true},
    [TS_STAGE_CANNY_PAINT] = {TS_LOADS_SAMPLES, .writes_itself = true},
    [TS_STAGE_SPARSE] = {TS_LOADS_FLOATS},
    [TS_STAGE_KNOWN] = {TS_LOADS_STRAIGHT, .input_rect = rect_without_margin},
    [TS_STAGE_NOISE_SAMPLE] = {TS_LOADS_STRAIGHT, .writes_itself = true, .inside_only = true,
                               .input_rect = sampled_rect},
    [TS_STAGE_NOISE_FIT] = {TS_LOADS_FLOATS, .writes_itself = true, .whole = true},
    [TS_STAGE_THRESHOLD] = {TS_LOADS_FLOATS, .spans = {TS_SPAN_WHOLE}},
    [TS_STAGE_WIENER] = {TS_LOADS_FLOATS, .spans = {TS_SPAN_WHOLE, TS_SPAN_INPUT}},
    [TS_STAGE_GROUPS] = {TS_LOADS_FLOATS, .spans = {TS_SPAN_WHOLE, TS_SPAN_INPUT}},
};

#define NAME(KIND, name) #name,

const char *const ts_stage_names[TS_STAGE_KINDS] = {TS_EACH_STAGE(NAME)};

TsRect ts_stage_input_rect(const TsStage *stage, TsRect output)
{
    const TsStageTraits *traits = &ts_stage_traits[stage->kind];
    return traits->input_rect ? traits->input_rect(stage, output)
                              : ts_rect_grow(output, stage->reach_x, stage->reach_y);
}

bool ts_stage_resamples(const TsStage *stage)
{
    return ts_stage_traits[stage->kind].input_rect == resampled_rect;
}
