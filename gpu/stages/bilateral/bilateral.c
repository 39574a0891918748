#include "gpu/stages/bilateral/bilateral.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

/* The grid is built in bands of about this size, which bounds its memory. */
enum { BAND_BYTES = 24 << 20, LEVEL_BYTES = 2 * sizeof(float) };

static TsStatus filter_exactly(TsWorker *worker, const TsBilateralArguments *arguments)
{
    TsRect rect = arguments->results.rect;
    TsLaunch launch = {KERNEL_bilateral_exact,
                       .grid = {ts_blocks_across(rect, TS_BILATERAL_SQUARE),
                                ts_ceil_div(rect.height, TS_BILATERAL_SQUARE),
                                arguments->results.count},
                       .block = {TS_BILATERAL_SQUARE, TS_BILATERAL_SQUARE / TS_BILATERAL_COLUMN}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus gather(TsWorker *worker, const TsBilateralArguments *arguments)
{
    const TsBilateralGrid *grid = &arguments->filter.grid;
    TsRect cells = arguments->to.rect;
    int threads = grid->levels <= TS_GRID_MOST_LEVELS / 2 ? 128 : 64;
    TsLaunch launch = {
        KERNEL_grid_gather, .grid = {ts_ceil_div(cells.width, threads / grid->cell), cells.height},
        .block = {threads}, .shared_bytes = (size_t)grid->levels * (threads + 1) * LEVEL_BYTES};
    return ts_gpu_launch(worker, launch, arguments);
}

/* Blurs `to` into `from`'s memory along one axis, which loses its margins. The two swap roles. */
static TsStatus blur(TsWorker *worker, TsBilateralArguments *arguments, bool down)
{
    int radius = arguments->filter.grid.space_radius;
    TsPlanes blurred = arguments->from;
    blurred.rect = ts_rect_grow(arguments->to.rect, down ? 0 : -radius, down ? -radius : 0);
    arguments->from = arguments->to;
    arguments->to = blurred;
    arguments->blurs_down = down;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_grid_blur, blurred.rect, 1, 1), arguments);
}

static TsRect band_cells(const TsBilateralGrid *grid, TsRect band)
{
    return ts_rect_grow(ts_grid_nodes(grid, band), grid->space_radius, grid->space_radius);
}

/* Leaves the band's blurred grid in `from`. */
static TsStatus build_grid(TsWorker *worker, TsBilateralArguments *arguments)
{
    arguments->to.rect = band_cells(&arguments->filter.grid, arguments->band);
    TsStatus status = gather(worker, arguments);
    if (status == TS_OK)
        status = blur(worker, arguments, true);
    if (status == TS_OK)
        status = blur(worker, arguments, false);
    arguments->from = arguments->to;
    return status;
}

static TsStatus filter_band(TsWorker *worker, TsBilateralArguments arguments)
{
    TsStatus status = arguments.filter.grid.levels ? build_grid(worker, &arguments) : TS_OK;
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_bilateral_wide, arguments.band, 1, 1),
                         &arguments);
}

/* Chooses the bands' height, and takes memory for the grids of one. */
static bool begin_bands(TsWorker *worker, TsBilateralArguments *arguments)
{
    const TsBilateralGrid *grid = &arguments->filter.grid;
    TsRect cells = band_cells(grid, arguments->band);
    int rows = BAND_BYTES / LEVEL_BYTES / grid->levels / cells.width;
    rows = ts_max(rows - 2 * grid->space_radius, 4 * grid->space_radius);
    arguments->band.height = ts_min(arguments->band.height, rows * grid->cell);
    cells.height = ts_min(cells.height, rows + 2 * grid->space_radius + 2);
    arguments->from = arguments->to = (TsPlanes){.rect = cells, .count = grid->levels};
    return ts_planes_allocate(&arguments->from, worker, LEVEL_BYTES) &&
           ts_planes_allocate(&arguments->to, worker, LEVEL_BYTES);
}

static TsStatus filter_widely(TsWorker *worker, TsBilateralArguments arguments)
{
    TsRect rect = arguments.band = arguments.results.rect;
    if (arguments.filter.grid.levels && !begin_bands(worker, &arguments))
        return TS_NO_MEMORY;
    TsStatus status = TS_OK;
    for (int y = rect.y, height = arguments.band.height; y < rect.y + rect.height; y += height) {
        arguments.band = ts_rect_intersect(rect, (TsRect){rect.x, y, rect.width, height});
        for (arguments.channel = 0; status == TS_OK && arguments.channel < arguments.results.count;
             arguments.channel++)
            status = filter_band(worker, arguments);
    }
    return status;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsBilateralArguments arguments = {
        stage->bilateral,
        .results = {.rect = tile->output.rect,
                    .count = ts_colour_channels(tile->input.format.channels)},
    };
    if (!ts_planes_allocate(&arguments.results, worker, sizeof(float)))
        return TS_NO_MEMORY;
    TsStatus status = ts_gpu_split(worker, stage, tile, &arguments.channels);
    if (status == TS_OK)
        status = ts_bilateral_is_exact(&stage->bilateral) ? filter_exactly(worker, &arguments)
                                                          : filter_widely(worker, arguments);
    return status == TS_OK ? ts_gpu_merge(worker, stage, tile, arguments.results) : status;
}

static double picoseconds(const TsStage *stage)
{
    (void)stage;
    return 70;
}

static double scratch_bytes(const TsStage *stage)
{
    const TsBilateralGrid *grid = &stage->bilateral.grid;
    return 2 * ts_plane_bytes(stage) +
           (grid->levels ? 20.0 * grid->levels / grid->cell / grid->cell : 0);
}

const TsGpuMethod ts_gpu_bilateral = {run, picoseconds, scratch_bytes, ts_always_heavy};
