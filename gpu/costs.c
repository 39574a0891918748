#include "gpu/costs.h"

#include <math.h>

#include "gpu/method.h"

/* A tile's memory is within a worker's share of the usual budget, so that it stays allocated from
 * job to job. A filter of many launches takes several shares, or launching would be all its time.
 */
enum {
    TILE_BYTES = 7 << 20,
    HEAVY_TILE_BYTES = 36 << 20,
    LONG_PLAN_TILE_BYTES = 20 << 20,
    TILE_PER_REACH = 10,
    LONGEST_SIDE = 4096
};

/* Workers keep both copy engines busy while most of them are fetching pixels. If their number
 * changed from pass to pass, so would their shares of memory, and allocating would take longer than
 * the kernels. */
enum { WORKERS = 16, LONG_PLAN_WORKERS = 4 };

static const double usual_picoseconds = 3, unpinned_slowdown = 13;

#define ROW(KIND, name) &ts_gpu_##name,

const TsGpuMethod *const ts_gpu_methods[TS_STAGE_KINDS] = {TS_EACH_STAGE(ROW)};

static double bytes_of(TsNodes nodes, const TsViews *views)
{
    double bytes = 0;
    for (int index = 0; index < nodes.count; index++) {
        const TsView *view = &views->of[nodes.at[index]->id];
        bytes += (double)ts_rect_area(view->rect) * ts_pixel_bytes(view->format);
    }
    return bytes;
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
    /* Pixels go in and out through memory on both sides of the link. */
    double bytes = 2 * bytes_of(pass->reads, &views) + bytes_of(pass->stages, &views) +
                   bytes_of(pass->writes, &views);
    for (int index = 0; index < pass->stages.count; index++) {
        const TsNode *node = pass->stages.at[index];
        const TsGpuMethod *method = ts_gpu_methods[node->stage.kind];
        if (method->scratch_bytes)
            bytes += pixels_of(node, &views) * method->scratch_bytes(&node->stage);
    }
    return (size_t)(padding * bytes);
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

static bool is_in_long_plan(const TsPass *pass)
{
    const TsGraph *graph = pass->stages.at[0]->graph;
    for (int index = 0; index < graph->node_count; index++)
        if (ts_gpu_methods[graph->nodes[index].stage.kind]->in_long_plans)
            return true;
    return false;
}

int ts_gpu_most_workers(const TsPass *pass)
{
    return is_in_long_plan(pass) ? LONG_PLAN_WORKERS : WORKERS;
}

static int tile_side(double side, int reach)
{
    return (int)fmin(fmax(ceil(side), TILE_PER_REACH * reach), LONGEST_SIDE);
}

TsSize ts_gpu_tile_size(const TsPass *pass)
{
    double large = (double)ts_gpu_tile_bytes(pass, (TsSize){LONGEST_SIDE, LONGEST_SIDE});
    double bytes = is_in_long_plan(pass) ? LONG_PLAN_TILE_BYTES
                   : is_heavy(pass)      ? HEAVY_TILE_BYTES
                                         : TILE_BYTES;
    double side = LONGEST_SIDE * sqrt(bytes / large / 2);
    /* Twice as wide as high, in the input. */
    TsRect input = ts_pass_input_rect(pass, (TsRect){0, 0, LONGEST_SIDE, LONGEST_SIDE});
    double stretch = ts_pass_shrinks(pass) ? sqrt((double)input.height / input.width) : 1;
    const TsStage *first = &pass->stages.at[0]->stage;
    return (TsSize){tile_side(2 * side * stretch, first->reach_x),
                    tile_side(side / stretch, first->reach_y)};
}

TsCost ts_gpu_cost(const TsPass *pass, TsRect tile)
{
    TsViews views;
    ts_pass_lay_out(pass, tile, &views);
    TsCost cost = {.link_bytes = bytes_of(pass->reads, &views) + bytes_of(pass->writes, &views)};
    for (int index = 0; index < pass->stages.count; index++) {
        const TsNode *node = pass->stages.at[index];
        const TsGpuMethod *method = ts_gpu_methods[node->stage.kind];
        cost.seconds +=
            1e-12 * pixels_of(node, &views) * node->stage.input_format.channels *
            (method->picoseconds ? method->picoseconds(&node->stage) : usual_picoseconds);
    }
    TsSize best = ts_gpu_tile_size(pass);
    int pixel_bytes = ts_pixel_bytes(pass->reads.at[0]->stage.output_format);
    if ((double)best.width * best.height * pixel_bytes > TS_LARGEST_STAGING)
        cost.link_bytes *= unpinned_slowdown;
    return cost;
}
