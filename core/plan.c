#include "core/plan.h"

#include <math.h>

TsLayer ts_plan_source(const TsPlan *plan)
{
    return ts_node_layer(plan->graph.inputs[0]);
}

TsFormat ts_plan_result_format(const TsPlan *plan)
{
    return plan->graph.outputs[0]->stage.output_format;
}

bool ts_plan_keeps_wide_samples(const TsPlan *plan)
{
    const TsStage *stage = &plan->passes->stages.at[0]->stage;
    return plan->pass_count == 1 && plan->passes->stages.count == 1 &&
           (stage->kind == TS_STAGE_MEDIAN ||
            (stage->kind == TS_STAGE_BINOMIAL && stage->load.transfer == TS_TRANSFER_NONE));
}

/* Along one axis, in the source's pixels. */
typedef struct {
    double reach, pixel;
} Influence;

static Influence through_stage(Influence input, int reach, const TsResampleAxis *axis)
{
    if (!axis || axis->tap_count == 1)
        return (Influence){input.reach + reach * input.pixel, input.pixel};
    return (Influence){input.reach + (axis->tap_count / 2.0 + 0.5) * input.pixel,
                       input.pixel * ts_resample_step(*axis)};
}

static Influence influence_on(const TsNode *node, const Influence *earlier, bool down)
{
    const TsStage *stage = &node->stage;
    const TsResampleAxis *axis = down ? &stage->resample.y : &stage->resample.x;
    Influence total = {0, 1};
    for (int index = ts_node_input_count(node) - 1; index >= 0; index--) {
        Influence part = earlier[node->inputs[index]->id];
        TsSpan span = ts_node_span(node, index);
        if (span == TS_SPAN_INPUT)
            part = through_stage(part, down ? stage->reach_y : stage->reach_x,
                                 ts_stage_resamples(stage) ? axis : NULL);
        total.reach = fmax(total.reach, span == TS_SPAN_WHOLE ? TS_REACH_UNBOUNDED : part.reach);
        total.pixel = part.pixel;
    }
    return total;
}

static int reach_along(const TsGraph *graph, bool down)
{
    Influence influences[TS_MAX_NODES];
    double reach = 0;
    for (int id = 0; id < graph->node_count; id++) {
        influences[id] = influence_on(&graph->nodes[id], influences, down);
        if (graph->nodes[id].home == TS_HOME_OUTPUT)
            reach = fmax(reach, influences[id].reach);
    }
    return (int)fmin(ceil(reach), TS_REACH_UNBOUNDED);
}

TsSize ts_plan_reach(const TsPlan *plan)
{
    return (TsSize){reach_along(&plan->graph, false), reach_along(&plan->graph, true)};
}

static void begin_views(TsNodes nodes, TsRect rect, TsViews *views)
{
    for (int index = 0; index < nodes.count; index++)
        views->of[nodes.at[index]->id] =
            (TsView){.rect = rect, .format = nodes.at[index]->stage.output_format};
}

void ts_pass_lay_out(const TsPass *pass, TsRect tile, TsViews *views)
{
    begin_views(pass->reads, (TsRect){0}, views);
    begin_views(pass->stages, (TsRect){0}, views);
    begin_views(pass->writes, tile, views);
    for (int stage = pass->stages.count - 1; stage >= 0; stage--) {
        const TsNode *node = pass->stages.at[stage];
        for (int index = 0; index < ts_node_input_count(node); index++) {
            TsRect *rect = &views->of[node->inputs[index]->id].rect;
            *rect = ts_rect_union(*rect, ts_node_needs(node, index, views->of[node->id].rect));
        }
    }
}

TsRect ts_pass_input_rect(const TsPass *pass, TsRect tile)
{
    TsViews views;
    ts_pass_lay_out(pass, tile, &views);
    return views.of[pass->reads.at[0]->id].rect;
}

bool ts_pass_shrinks(const TsPass *pass)
{
    return ts_rect_area(ts_layer_rect(ts_node_layer(pass->writes.at[0]))) <
           ts_rect_area(ts_layer_rect(ts_node_layer(pass->reads.at[0])));
}
