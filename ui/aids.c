#include "ui/aids.h"

static bool suits(TsAid aid, const TsSettings *settings, bool is_last)
{
    switch (aid) {
    case TS_AID_SECOND_OUTPUT:
        return is_last && ts_output_count(settings->filter) > 1;
    case TS_AID_LIT:
        return g_str_equal(settings->filter->name, "normal-map");
    case TS_AID_MARKS_SHARP:
        return ts_map_index(settings->filter) >= 0;
    case TS_AID_TILED:
        return ts_get_int(settings, "border") == TS_BORDER_WRAP;
    default:
        return true;
    }
}

const TsPipelineStep *ts_aid_step(TsAid aid, const GArray *steps)
{
    for (guint count = steps->len; count > 0; count--) {
        const TsPipelineStep *step = &g_array_index(steps, TsPipelineStep, count - 1);
        if (suits(aid, &step->settings, count == steps->len))
            return step;
    }
    return NULL;
}

bool ts_filter_keeps_tones(const TsFilter *filter)
{
    return filter->family == TS_FAMILY_SMOOTHING || g_str_equal(filter->name, "sharpen") ||
           g_str_equal(filter->name, "deblur");
}
