#include "core/graph.h"

#include <string.h>

void ts_graph_begin(TsGraph *graph)
{
    memset(graph, 0, offsetof(TsGraph, nodes));
}

bool ts_graph_fault(const TsNode *node, const char *problem)
{
    TsError *fault = &node->graph->fault;
    const char *name = node->home == TS_HOME_INPUT ? "input" : ts_stage_names[node->stage.kind];
    return !*fault->message && ts_fail(fault, "node %d (%s) %s", node->id, name, problem);
}

/* A graph that is full uses its last node again, and will not pass the checker. */
static TsNode *add_node(TsGraph *graph, const TsNode *content)
{
    bool full = graph->node_count == TS_MAX_NODES;
    int id = full ? TS_MAX_NODES - 1 : graph->node_count++;
    TsNode *node = &graph->nodes[id];
    *node = *content;
    node->graph = graph;
    node->id = id;
    if (full)
        ts_graph_fault(node, "is one more than a graph holds");
    return node;
}

static void add_port(TsNode *node, TsHome home, int port, TsNode **ports, int most)
{
    node->home = home;
    node->port = port;
    if (port < most)
        ports[port] = node;
    else
        ts_graph_fault(node, "is one more input or output than a graph holds");
}

static TsPlane input_at(TsGraph *graph, int port, TsLayer layer, TsBorder border)
{
    if (port < TS_MAX_INPUTS && graph->inputs[port])
        return (TsPlane){graph->inputs[port]};
    TsNode *node = add_node(graph, &(TsNode){.size = {layer.width, layer.height},
                                             .border = border,
                                             .stage = {.output_format = layer.format}});
    add_port(node, TS_HOME_INPUT, port, graph->inputs, TS_MAX_INPUTS);
    return (TsPlane){node};
}

TsPlane ts_input(TsGraph *graph, TsLayer layer, TsBorder border, TsTransfer light)
{
    int port = 0;
    while (port < TS_MAX_INPUTS && graph->inputs[port])
        port++;
    return (TsPlane){input_at(graph, port, layer, border).node, {light}};
}

TsPlane ts_map(TsPlane plane)
{
    TsLayer layer = ts_source_layer(plane);
    layer.format = (TsFormat){TS_F32, 2};
    TsBorder border = plane.node->border;
    return input_at(plane.node->graph, TS_MAP_PORT, layer,
                    border == TS_BORDER_ZERO ? TS_BORDER_CLAMP : border);
}

TsPlane ts_selection(TsPlane plane)
{
    TsLayer layer = ts_source_layer(plane);
    layer.format = (TsFormat){layer.format.sample, 1};
    return input_at(plane.node->graph, TS_SELECTION_PORT, layer, plane.node->border);
}

static TsTransfer light_of(TsPlane plane)
{
    return plane.load.transfer ? plane.load.transfer : plane.node->light;
}

static TsNode *add_stage(TsPlane input, TsStage stage, TsSize size, const TsPlane *others)
{
    stage.load = input.load;
    stage.input_format = input.node->stage.output_format;
    stage.channels = ts_plane_channels(input);
    TsFormat *format = &stage.output_format;
    bool loses_alpha = ts_stage_traits[stage.kind].loses_alpha;
    if (!format->channels)
        *format =
            (TsFormat){TS_F32, loses_alpha ? ts_colour_channels(stage.channels) : stage.channels};
    else if (stage.kind != TS_STAGE_POINTWISE)
        stage.channels = format->channels;

    TsNode node = {.size = size,
                   .border = input.node->border,
                   .light = light_of(input),
                   .stage = stage,
                   .inputs = {input.node}};
    for (int index = 0; others && index < stage.other_count; index++) {
        node.inputs[1 + index] = others[index].node;
        node.stage.other_loads[index] = others[index].load;
    }
    return add_node(input.node->graph, &node);
}

TsPlane ts_floats(TsPlane plane)
{
    return (TsPlane){add_stage(plane, (TsStage){TS_STAGE_POINTWISE}, plane.node->size, NULL)};
}

/* The same samples, bit for bit. */
static TsPlane copy_to(TsHome home, TsPlane plane)
{
    TsStage copy = {TS_STAGE_POINTWISE, .output_format = plane.node->stage.output_format};
    plane.node = add_stage((TsPlane){plane.node}, copy, plane.node->size, NULL);
    plane.node->home = home;
    return plane;
}

static bool can_load(TsLoads loads, TsPlane plane)
{
    TsLoad load = plane.load;
    TsFormat format = plane.node->stage.output_format;
    if (loads == TS_LOADS_ANYTHING || (format.sample == TS_F32 && ts_load_is_plain(load)))
        return true;
    if (loads == TS_LOADS_FLOATS || load.luma)
        return false;
    return load.premultiply == (loads == TS_LOADS_WEIGHTED && ts_has_alpha(format.channels));
}

TsPlane ts_stage_with(TsPlane input, TsStage stage, TsSize size, const TsPlane *others)
{
    const TsStageTraits *traits = &ts_stage_traits[stage.kind];
    if (!can_load(traits->loads, input))
        input = ts_floats(input);
    if (traits->whole)
        input = ts_whole_grid(input);

    TsPlane result = {0};
    if (traits->loads == TS_LOADS_SAMPLES) {
        result.load = input.load;
        input = ts_stored(input);
        if (!stage.output_format.channels)
            stage.output_format = input.node->stage.output_format;
    }
    result.node = add_stage(input, stage, size, others);
    result.node->home = traits->whole ? TS_HOME_WHOLE : TS_HOME_TILE;
    return result;
}

TsPlane ts_stage(TsPlane input, TsStage stage)
{
    return ts_stage_with(input, stage, input.node->size, NULL);
}

const void *ts_table(TsPlane plane, const void *table, size_t bytes)
{
    TsGraph *graph = plane.node->graph;
    if (bytes > TS_MAX_TABLE_BYTES - graph->table_bytes) {
        ts_graph_fault(plane.node, "is given more tables than a graph holds");
        return graph->tables;
    }
    void *copy = memcpy(graph->tables + graph->table_bytes, table, bytes);
    graph->table_bytes += ts_round_up(bytes, _Alignof(max_align_t));
    return copy;
}

TsPlane ts_weighted(TsPlane plane)
{
    if (!ts_has_alpha(ts_plane_channels(plane)))
        return plane;
    if (plane.load.premultiply)
        plane = ts_floats(plane);
    plane.load.premultiply = true;
    return plane;
}

TsPlane ts_luma(TsPlane plane)
{
    plane.load.luma |= ts_plane_channels(plane) > 1;
    return plane;
}

TsPlane ts_stored(TsPlane layer)
{
    return (TsPlane){layer.node};
}

TsPlane ts_rounded(TsPlane plane)
{
    TsFormat format = ts_source_layer(plane).format;
    int channels = ts_plane_channels(plane);
    format.channels = ts_max(ts_colour_channels(format.channels), ts_colour_channels(channels)) +
                      ts_has_alpha(channels);
    TsLoad decoding = {light_of(plane)};
    if (ts_same_layout(plane.node->stage.output_format, format) &&
        ts_same_load(plane.load, decoding))
        return plane;

    TsStage encode = {TS_STAGE_POINTWISE, .output_format = format,
                      .store = {.transfer = decoding.transfer}};
    TsNode *node = add_stage(plane, encode, plane.node->size, NULL);
    node->light = TS_TRANSFER_NONE;
    return (TsPlane){node, decoding};
}

void ts_output(TsPlane plane)
{
    TsNode *node = copy_to(TS_HOME_OUTPUT, ts_rounded(plane)).node;
    TsGraph *graph = node->graph;
    node->stage.output_format.curve = ts_source_layer(plane).format.curve;
    add_port(node, TS_HOME_OUTPUT, graph->output_count, graph->outputs, TS_MAX_OUTPUTS);
    graph->output_count = ts_min(graph->output_count + 1, TS_MAX_OUTPUTS);
}

TsPlane ts_grid(TsPlane plane)
{
    return copy_to(TS_HOME_GRID, plane);
}

TsPlane ts_whole_grid(TsPlane plane)
{
    return plane.node->home == TS_HOME_WHOLE ? plane : copy_to(TS_HOME_WHOLE, plane);
}

int ts_plane_channels(TsPlane plane)
{
    return ts_working_channels(plane.load, plane.node->stage.output_format);
}

TsLayer ts_node_layer(const TsNode *node)
{
    return (TsLayer){node->size.width, node->size.height, node->stage.output_format};
}

TsLayer ts_source_layer(TsPlane plane)
{
    return ts_node_layer(plane.node->graph->inputs[0]);
}

int ts_node_input_count(const TsNode *node)
{
    return node->home == TS_HOME_INPUT ? 0 : 1 + node->stage.other_count;
}

TsSpan ts_node_span(const TsNode *node, int index)
{
    const TsStageTraits *traits = &ts_stage_traits[node->stage.kind];
    if (index > 0)
        return traits->spans[index - 1];
    return traits->whole ? TS_SPAN_WHOLE : TS_SPAN_INPUT;
}

TsRect ts_node_needs(const TsNode *node, int index, TsRect output)
{
    TsSpan span = ts_node_span(node, index);
    if (span == TS_SPAN_WHOLE)
        return ts_layer_rect(ts_node_layer(node->inputs[index]));
    return span == TS_SPAN_INPUT ? ts_stage_input_rect(&node->stage, output) : output;
}
