#include "core/check.h"

/* A stage's reach is in tables of this size, and coordinates plus halos must fit an int. */
enum { MOST_REACH = 4096 };

static bool same_size(const TsNode *a, const TsNode *b)
{
    return a->size.width == b->size.width && a->size.height == b->size.height;
}

static void check_input(const TsNode *node, int index)
{
    const TsNode *input = node->inputs[index];
    TsSpan span = ts_node_span(node, index);
    const TsNode *like = span == TS_SPAN_INPUT && ts_stage_traits[node->stage.kind].input_rect
                             ? node->inputs[0]
                             : node;
    if (input->graph != node->graph)
        ts_graph_fault(node, "reads a plane of another graph");
    else if (span == TS_SPAN_WHOLE && input->home != TS_HOME_WHOLE)
        ts_graph_fault(node, "needs all of a plane that is not a whole grid");
    else if (span != TS_SPAN_WHOLE && !same_size(input, like))
        ts_graph_fault(node, "joins planes of different sizes");
}

static void check_node(const TsNode *node)
{
    const TsStage *stage = &node->stage;
    if (ts_min(node->size.width, node->size.height) < 1)
        ts_graph_fault(node, "has no pixels");
    if (stage->output_format.channels < 1 || stage->output_format.channels > 4)
        ts_graph_fault(node, "must have 1 to 4 channels");
    if (ts_min(stage->reach_x, stage->reach_y) < 0 ||
        ts_max(stage->reach_x, stage->reach_y) > MOST_REACH)
        ts_graph_fault(node, "has an impossible reach");
    if (node->home == TS_HOME_OUTPUT && !same_size(node, node->graph->inputs[0]))
        ts_graph_fault(node, "is an output, but not of the source's size");
    for (int index = 0; index < ts_node_input_count(node); index++)
        check_input(node, index);
}

static bool looks_around(const TsNode *node, int index)
{
    const TsStage *stage = &node->stage;
    return ts_node_span(node, index) == TS_SPAN_INPUT &&
           (stage->reach_x || stage->reach_y || ts_stage_traits[stage->kind].input_rect);
}

static void check_edges(const TsGraph *graph)
{
    bool past_edges[TS_MAX_NODES] = {0};
    for (int id = graph->node_count - 1; id >= 0; id--) {
        const TsNode *node = &graph->nodes[id];
        bool strays = past_edges[id] && node->home == TS_HOME_TILE;
        if (strays && ts_stage_traits[node->stage.kind].inside_only)
            ts_graph_fault(node, "is needed past the layer's edges, so it must be a grid");
        for (int index = 0; index < ts_node_input_count(node); index++)
            past_edges[node->inputs[index]->id] |= strays || looks_around(node, index);
    }
}

bool ts_graph_check(TsGraph *graph, TsError *error)
{
    if (graph->output_count == 0)
        return ts_fail(error, "the graph has no output");
    for (int id = 0; id < graph->node_count; id++)
        check_node(&graph->nodes[id]);
    check_edges(graph);
    return !*graph->fault.message || ts_fail(error, "%s", graph->fault.message);
}
