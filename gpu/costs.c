#include "gpu/costs.h"

#include <math.h>

#include "gpu/method.h"

/* A streamed tile fits the staging buffer, and a worker's share of the usual budget. A filter of
 * many launches takes several shares, or launching would be all its time. */
enum {
    TILE_TRIP_BYTES = TS_STAGING_BYTES,
    TILE_BYTES = 7 << 20,
    HEAVY_TILE_BYTES = 32 << 20,
    TILE_PER_REACH = 10,
    LONGEST_SIDE = 4096
};

static const double usual_picoseconds = 3, most_streamed_growth = 1.5;

#define ROW(KIND, name) &ts_gpu_##name,

const TsGpuMethod *const ts_gpu_methods[TS_STAGE_KINDS] = {TS_EACH_STAGE(ROW)};

static double view_bytes(const TsView *view)
{
    return (double)ts_rect_area(view->rect) * ts_pixel_bytes(view->format);
}

static double bytes_of(TsNodes nodes, const TsViews *views)
{
    double bytes = 0;
    for (int index = 0; index < nodes.count; index++)
        bytes += view_bytes(&views->of[nodes.at[index]->id]);
    return bytes;
}

/* Of what a tile reads and writes. */
static double trip_bytes(const TsPass *pass, TsSize tile)
{
    TsViews views;
    ts_pass_lay_out(pass, (TsRect){0, 0, tile.width, tile.height}, &views);
    return bytes_of(pass->reads, &views) + bytes_of(pass->writes, &views);
}

/* Of a stage's input or its output, whichever has more. */
static double pixels_of(const TsNode *node, const TsViews *views)
{
    TsRect output = views->of[node->id].rect;
    return fmax((double)ts_rect_area(output),
                (double)ts_rect_area(ts_stage_input_rect(&node->stage, output)));
}

size_t ts_gpu_tile_bytes(const TsPass *pass, TsSize tile)
{
    const double padding = 1.15;
    TsViews views;
    ts_pass_lay_out(pass, (TsRect){0, 0, tile.width, tile.height}, &views);
    double bytes = bytes_of(pass->reads, &views) + bytes_of(pass->stages, &views);
    for (int index = 0; index < pass->stages.count; index++) {
        const TsNode *node = pass->stages.at[index];
        const TsGpuMethod *method = ts_gpu_methods[node->stage.kind];
        if (method->scratch_bytes)
            bytes += pixels_of(node, &views) * method->scratch_bytes(&node->stage);
    }
    return (size_t)(padding * (bytes + fmin(bytes, TS_STAGING_BYTES)));
}

static bool is_heavy(const TsPass *pass)
{
    for (int index = 0; index < pass->stages.count; index++) {
        const TsStage *stage = &pass->stages.at[index]->stage;
        const TsGpuMethod *method = ts_gpu_methods[stage->kind];
        if (method->is_heavy && method->is_heavy(stage))
            return true;
    }
    return false;
}

/* The tile to stream, if there were no halos. */
static TsSize nominal_tile(const TsPass *pass)
{
    const TsSize large = {LONGEST_SIDE, LONGEST_SIDE};
    double bytes = (double)ts_gpu_tile_bytes(pass, large);
    double share = is_heavy(pass)
                       ? HEAVY_TILE_BYTES / bytes
                       : fmin(TILE_BYTES / bytes, TILE_TRIP_BYTES / trip_bytes(pass, large));
    double side = LONGEST_SIDE * sqrt(share / 2);
    /* Twice as wide as high, in the input. */
    TsRect input = ts_pass_input_rect(pass, (TsRect){0, 0, large.width, large.height});
    double stretch = ts_pass_shrinks(pass) ? sqrt((double)input.height / input.width) : 1;
    return (TsSize){(int)fmin(ceil(2 * side * stretch), LONGEST_SIDE),
                    (int)fmin(ceil(side / stretch), LONGEST_SIDE)};
}

TsSize ts_gpu_tile_size(const TsPass *pass)
{
    const TsStage *first = &pass->stages.at[0]->stage;
    TsSize tile = nominal_tile(pass);
    return (TsSize){ts_max(tile.width, ts_min(TILE_PER_REACH * first->reach_x, LONGEST_SIDE)),
                    ts_max(tile.height, ts_min(TILE_PER_REACH * first->reach_y, LONGEST_SIDE))};
}

bool ts_gpu_streams_well(const TsPass *pass)
{
    TsSize tile = nominal_tile(pass);
    TsRect input = ts_pass_input_rect(pass, (TsRect){0, 0, tile.width, tile.height});
    return (double)ts_rect_area(input) <= most_streamed_growth * tile.width * tile.height;
}

/* Grids stay on the device, and borders are made there if they are wide. */
static double link_bytes(TsNodes nodes, const TsViews *views)
{
    double bytes = 0;
    for (int index = 0; index < nodes.count; index++) {
        const TsNode *node = nodes.at[index];
        TsView view = views->of[node->id];
        view.rect = ts_rect_intersect(view.rect, ts_layer_rect(ts_node_layer(node)));
        if (node->home == TS_HOME_INPUT || node->home == TS_HOME_OUTPUT)
            bytes += view_bytes(&view);
    }
    return bytes;
}

TsCost ts_gpu_cost(const TsPass *pass, TsRect tile)
{
    TsViews views;
    ts_pass_lay_out(pass, tile, &views);
    TsCost cost = {.link_bytes =
                       link_bytes(pass->reads, &views) + link_bytes(pass->writes, &views)};
    for (int index = 0; index < pass->stages.count; index++) {
        const TsNode *node = pass->stages.at[index];
        const TsGpuMethod *method = ts_gpu_methods[node->stage.kind];
        cost.seconds +=
            1e-12 * pixels_of(node, &views) * node->stage.input_format.channels *
            (method->picoseconds ? method->picoseconds(&node->stage) : usual_picoseconds);
    }
    return cost;
}
