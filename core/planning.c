#include "core/planning.h"

#include "core/arithmetic.h"
#include "core/schedule.h"

static TsTransfer transfer_for(const TsSettings *settings, TsCurve stored)
{
    TsLight light = ts_get_light(settings);
    if (light == TS_LIGHT_LINEAR && stored == TS_CURVE_SRGB)
        return TS_TRANSFER_TO_LINEAR;
    if (light == TS_LIGHT_PERCEPTUAL && stored == TS_CURVE_LINEAR)
        return TS_TRANSFER_TO_SRGB;
    return TS_TRANSFER_NONE;
}

static TsBorder border_of(const TsSettings *settings)
{
    return (TsBorder)ts_get_int(settings, "border");
}

static bool begin(const TsSettings *steps, int count, TsLayer source, TsPlan *plan, TsError *error)
{
    for (int index = 0; index < count; index++)
        if (!ts_settings_check(&steps[index], error))
            return false;
    if (ts_min(source.width, source.height) < 1 ||
        ts_max(source.width, source.height) > TS_MAX_SIDE)
        return ts_fail(error, "a layer's sides must be from 1 to %d pixels, not %d by %d",
                       TS_MAX_SIDE, source.width, source.height);
    ts_graph_begin(&plan->graph);
    return true;
}

static TsPlane stored_input(TsPlan *plan, const TsSettings *settings, TsLayer layer)
{
    return ts_input(&plan->graph, layer, border_of(settings), TS_TRANSFER_NONE);
}

/* The filter sees what is not selected as transparent. Only its colours are kept. */
static TsPlane filtered_within_selection(const TsSettings *settings, TsPlane colour)
{
    const TsFilter *filter = settings->filter;
    TsPlane selected = ts_faded(colour, ts_selection(colour));
    if (filter->picks_values)
        selected = ts_rounded(ts_with_silhouette(colour, selected));
    TsPlane result = filter->build(settings, selected);
    /* Only a mean's alpha tells whether any neighbour counted. */
    if (filter->picks_values || !ts_has_alpha(ts_plane_channels(result)))
        result = ts_with_alpha(result, selected);
    return ts_offset(ts_backed(result, colour), 0);
}

/* From stored numbers to stored numbers. */
static TsPlane filtered(const TsSettings *settings, TsPlane layer)
{
    layer.load.transfer = transfer_for(settings, ts_source_layer(layer).format.curve);
    TsPlane result = ts_ignores_outside(settings) ? filtered_within_selection(settings, layer)
                                                  : settings->filter->build(settings, layer);
    if (!ts_has_alpha(ts_plane_channels(result)))
        result = ts_with_alpha(result, layer);
    return ts_stored(ts_rounded(result));
}

static void derive_outputs(const TsFilter *filter, TsPlane source, TsPlane first)
{
    for (int index = 1; index < ts_output_count(filter); index++)
        ts_output(filter->outputs[index].derive(source, first));
}

bool ts_plan_filter(const TsSettings *settings, TsLayer source, TsPlan *plan, TsError *error)
{
    if (!begin(settings, 1, source, plan, error))
        return false;
    TsPlane layer = stored_input(plan, settings, source), first = filtered(settings, layer);
    ts_output(first);
    derive_outputs(settings->filter, layer, first);
    return ts_plan_schedule(plan, error);
}

bool ts_plan_steps(const TsSettings *steps, int count, TsLayer source, TsPlan *plan, TsError *error)
{
    if (!begin(steps, count, source, plan, error))
        return false;
    TsPlane layer = filtered(steps, stored_input(plan, steps, source));
    for (int index = 1; index < count; index++) {
        layer = ts_grid(layer);
        layer.node->border = border_of(&steps[index]);
        layer = filtered(&steps[index], layer);
    }
    ts_output(layer);
    return ts_plan_schedule(plan, error);
}

bool ts_plan_derived(const TsSettings *settings, TsLayer source, TsPlan *plan, TsError *error)
{
    if (!begin(settings, 1, source, plan, error))
        return false;
    TsPlane layer = stored_input(plan, settings, source);
    derive_outputs(settings->filter, layer, stored_input(plan, settings, source));
    return ts_plan_schedule(plan, error);
}
