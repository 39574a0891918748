#include "gpu/costs.h"

#include <math.h>

#include "core/median.h"
#include "gpu/gpu.h"

/* A tile's memory is within a worker's share of the usual budget, so that it stays allocated from
 * job to job. A filter of many launches takes several shares, or launching would be all its time.
 */
enum {
    TILE_BYTES = 7 << 20,
    HEAVY_TILE_BYTES = 36 << 20,
    TILE_PER_REACH = 10,
    LONGEST_SIDE = 4096
};

/* Measured on an H100 host. */
static const double link_bytes_per_second = 40e9, unpinned_bytes_per_second = 3e9;

/* For each pixel of a stage's larger side. */
static double scratch_bytes(const TsStage *stage, TsFormat input)
{
    const TsBilateralGrid *grid = &stage->bilateral.grid;
    double plane = (double)sizeof(float) * input.channels;
    switch (stage->kind) {
    case TS_STAGE_RESAMPLE:
        return plane / fmax(stage->resample.y.step, 1 / stage->resample.y.step);
    case TS_STAGE_BOX:
        return input.sample == TS_F32 ? 2 * plane : plane / 8;
    case TS_STAGE_GUIDED:
        return plane + 10 * sizeof(float);
    case TS_STAGE_BILATERAL:
        return 2 * plane + (grid->levels ? 20.0 * grid->levels / grid->cell / grid->cell : 0);
    case TS_STAGE_MEDIAN:
        return ts_median_has_network(stage->median) ? 0 : (input.sample == TS_U8 ? 2 : 9) * plane;
    default:
        return 0;
    }
}

static double bytes_for(const TsPass *pass, TsFormat input, TsRect output)
{
    const double padding = 1.15;
    /* Pixels go in and out through memory on both sides of the link. */
    double bytes = (double)ts_rect_area(output) * ts_pixel_bytes(pass->output.format);
    for (int index = pass->stage_count - 1; index >= 0; index--) {
        const TsStage *stage = &pass->stages[index];
        TsRect needed = ts_stage_input_rect(stage, output);
        double pixels = (double)ts_rect_area(output);
        bytes += pixels * ts_pixel_bytes(stage->output_format) +
                 fmax(pixels, (double)ts_rect_area(needed)) *
                     scratch_bytes(stage, index ? stage[-1].output_format : input);
        output = needed;
    }
    return padding * (bytes + 2.0 * (double)ts_rect_area(output) * ts_pixel_bytes(input));
}

size_t ts_gpu_tile_bytes(const TsPass *pass, TsFormat input, TsSize tile)
{
    return (size_t)bytes_for(pass, input, (TsRect){0, 0, tile.width, tile.height});
}

static int tile_side(double side, int reach)
{
    return (int)fmin(fmax(ceil(side), TILE_PER_REACH * reach), LONGEST_SIDE);
}

TsSize ts_gpu_tile_size(const TsPass *pass, TsFormat input)
{
    const TsStage *first = pass->stages;
    bool heavy = first->kind == TS_STAGE_GUIDED || first->kind == TS_STAGE_BILATERAL ||
                 (first->kind == TS_STAGE_MEDIAN && !ts_median_has_network(first->median));
    const TsRect large = {0, 0, LONGEST_SIDE, LONGEST_SIDE};
    double side = LONGEST_SIDE *
                  sqrt((heavy ? HEAVY_TILE_BYTES : TILE_BYTES) / bytes_for(pass, input, large) / 2);
    /* Twice as wide as high, in the input. */
    double stretch =
        ts_stage_reduces(first) ? sqrt(first->resample.y.step / first->resample.x.step) : 1;
    return (TsSize){tile_side(2 * side * stretch, first->reach_x),
                    tile_side(side / stretch, first->reach_y)};
}

/* For each sample on an H100: a line through the benchmark's rows. */
static double picoseconds(const TsStage *stage)
{
    int reaches = stage->reach_x + stage->reach_y;
    switch (stage->kind) {
    case TS_STAGE_SEPARABLE:
        return 2 + 0.12 * reaches;
    case TS_STAGE_DENSE:
        return 2 + 0.06 * reaches * reaches;
    case TS_STAGE_GUIDED:
    case TS_STAGE_BILATERAL:
        return 70;
    case TS_STAGE_MEDIAN:
        if (ts_median_has_network(stage->median))
            return 3;
        return 65 + (stage->median.circle ? 2 : 0.15) * reaches;
    default:
        return 3;
    }
}

double ts_gpu_estimate(const TsPass *pass, TsFormat input, TsRect output)
{
    double bytes = (double)ts_rect_area(output) * ts_pixel_bytes(pass->output.format), seconds = 0;
    for (int index = pass->stage_count - 1; index >= 0; index--) {
        TsRect needed = ts_stage_input_rect(&pass->stages[index], output);
        double pixels = fmax((double)ts_rect_area(needed), (double)ts_rect_area(output));
        seconds += 1e-12 * pixels * input.channels * picoseconds(&pass->stages[index]);
        output = needed;
    }
    bytes += (double)ts_rect_area(output) * ts_pixel_bytes(input);
    TsSize tile = ts_gpu_tile_size(pass, input);
    bool is_large = (double)tile.width * tile.height * ts_pixel_bytes(input) > TS_LARGEST_STAGING;
    return seconds + bytes / (is_large ? unpinned_bytes_per_second : link_bytes_per_second);
}
