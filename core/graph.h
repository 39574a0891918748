/* What a filter builds: a graph of stages, between planes of pixels.
 *
 * A border extends inputs and grids. Every other plane is endless, because it is computed from
 * those wherever it is needed. Building never fails: a graph remembers its first fault for the
 * checker.
 */
#pragma once

#include <stdalign.h>

#include "core/border.h"
#include "core/error.h"
#include "core/stage.h"

enum { TS_MAX_NODES = 256, TS_MAX_INPUTS = 3, TS_MAX_OUTPUTS = 2, TS_MAX_TABLE_BYTES = 256 << 10 };

/* What a filter's inputs are. A graph has only those that it asks for. */
enum { TS_SOURCE_PORT, TS_MAP_PORT, TS_SELECTION_PORT };

/* Where a node's pixels live. */
typedef enum {
    TS_HOME_TILE,  /* with the worker; each tile computes its own halo */
    TS_HOME_GRID,  /* stored, as far as a slab of the result needs it */
    TS_HOME_WHOLE, /* stored whole, once for the layer */
    TS_HOME_INPUT,
    TS_HOME_OUTPUT,
} TsHome;

typedef struct TsGraph TsGraph;

typedef struct TsNode {
    TsGraph *graph;
    int id; /* greater than those of its inputs */
    TsHome home;
    int port; /* of an input or output: which */
    TsSize size;
    /* These two pass from a node to those that take it as their first input. */
    TsBorder border;
    TsTransfer light; /* that its samples have been through */
    TsStage stage;    /* an input has only the output format */
    struct TsNode *inputs[1 + TS_MAX_OTHERS];
} TsNode;

/* Points into itself, so it is never copied. */
struct TsGraph {
    TsNode *inputs[TS_MAX_INPUTS], *outputs[TS_MAX_OUTPUTS]; /* by port; NULL if unused */
    int output_count, node_count;
    size_t table_bytes;
    TsError fault;
    TsNode nodes[TS_MAX_NODES];
    alignas(max_align_t) uint8_t tables[TS_MAX_TABLE_BYTES];
};

/* A node, and a way to load it. */
typedef struct {
    TsNode *node;
    TsLoad load;
} TsPlane;

void ts_graph_begin(TsGraph *graph);

/* Remembers a fault of this node, unless there was an earlier one. Returns false. */
bool ts_graph_fault(const TsNode *node, const char *problem);

/* The straight working colour and the alpha of a layer. It takes the first free port. */
TsPlane ts_input(TsGraph *graph, TsLayer layer, TsBorder border, TsTransfer light);

/* These two have the size of the plane's source. */
TsPlane ts_map(TsPlane plane);       /* floats: stored luma, and alpha */
TsPlane ts_selection(TsPlane plane); /* coverage, in the source's samples */

/* Rounds the plane, and makes it the next output. */
void ts_output(TsPlane plane);

TsPlane ts_stage(TsPlane input, TsStage stage);

/* For a stage whose output has another size, or that has `stage.other_count` more inputs. */
TsPlane ts_stage_with(TsPlane input, TsStage stage, TsSize size, const TsPlane *others);

/* A copy of at most TS_MAX_TABLE_BYTES that lasts as long as the plane's graph. */
const void *ts_table(TsPlane plane, const void *table, size_t bytes);

/* These three cost no trip through memory. Without alpha, weighting changes nothing. */
TsPlane ts_weighted(TsPlane plane); /* colour times alpha, and alpha */
TsPlane ts_luma(TsPlane plane);
TsPlane ts_stored(TsPlane layer); /* the numbers of an input or rounded plane, before its light */

/* Its working values in a plane of their own, so that several stages need not each work them out.
 */
TsPlane ts_floats(TsPlane plane);

/* The plane as the source's precision and curve would keep it. Grey gains the source's colours. */
TsPlane ts_rounded(TsPlane plane);

/* Stores the plane, and extends it by the border. It spares later stages the halos of earlier ones,
 * at the price of a pass. */
TsPlane ts_grid(TsPlane plane);

/* The same, computed for the whole layer at once, and kept from job to job if the caller wishes. */
TsPlane ts_whole_grid(TsPlane plane);

int ts_plane_channels(TsPlane plane);
TsLayer ts_node_layer(const TsNode *node);
TsLayer ts_source_layer(TsPlane plane); /* of its graph */
int ts_node_input_count(const TsNode *node);

/* How much of its input number `index` a node reads. */
TsSpan ts_node_span(const TsNode *node, int index);
TsRect ts_node_needs(const TsNode *node, int index, TsRect output);
