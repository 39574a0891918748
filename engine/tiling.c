#include "engine/tiling.h"

#include <math.h>
#include <stdlib.h>

#include "engine/environment.h"
#include "engine/estimate.h"

enum { MEGABYTE = 1 << 20, LEAST_SIDE = 16 };

/* Leaves room under 256 MB for what the arenas do not see. */
static const size_t default_budget = (size_t)240 * MEGABYTE;
static const double most_with_halos = 1536.0 * MEGABYTE;

/* Memory is all that holds a light pass back, and the processor fetches long rows ahead by itself.
 */
enum { RIM = 16, LIGHT_REACH = 3, STREAMED_ROW_BYTES = 32 << 10, STREAMED_ROWS = 128 };

/* A cancel waits for a tile, and a desktop resets a card that a kernel holds for two seconds. */
static const double longest_resident_seconds = 0.1;
enum { LARGEST_RESIDENT_WIDTH = 8192, LARGEST_RESIDENT_HEIGHT = 4096 };

TsBudget ts_memory_budget(size_t cap)
{
    double bytes = cap ? (double)cap : (double)ts_environment_megabytes() * MEGABYTE;
    if (bytes == 0)
        return (TsBudget){default_budget, false};
    return (TsBudget){(size_t)fmin(bytes, (double)(SIZE_MAX / 4)), true};
}

size_t ts_budget_for_grids(TsBudget budget)
{
    return budget.bytes / 5 * 2;
}

TsBudget ts_budget_beside(TsBudget budget, size_t grid_bytes)
{
    /* A cap that the user set is worth smaller tiles. */
    size_t most = budget.covers_halos ? budget.bytes / 4 * 3 : budget.bytes / 2;
    budget.bytes -= grid_bytes < most ? grid_bytes : most;
    return budget;
}

static int quantise(int side)
{
    return side > TS_TILE_QUANTUM ? (int)ts_round_up((size_t)side, TS_TILE_QUANTUM) : side;
}

/* Equal parts, so that no worker is left with a sliver while another has a whole tile. */
static int even_side(int length, int most)
{
    return ts_ceil_div(length, ts_ceil_div(length, most));
}

static int halved(int side)
{
    return side >= 2 * TS_TILE_QUANTUM ? quantise(side / 2) : ts_ceil_div(side, 2);
}

/* Halves the side that is longer against its least, if one can be halved. */
static bool halve(TsSize *tile, TsSize least)
{
    double room_x = (double)tile->width / least.width, room_y = (double)tile->height / least.height;
    if (fmax(room_x, room_y) < 2)
        return false;
    if (room_x > room_y)
        tile->width = halved(tile->width);
    else
        tile->height = halved(tile->height);
    return true;
}

static int64_t tile_count(TsRect region, TsSize tile)
{
    return (int64_t)ts_ceil_div(region.width, tile.width) * ts_ceil_div(region.height, tile.height);
}

static TsSize first_tile(const TsPass *pass, TsSize preferred, TsSize least, TsRect region,
                         int workers)
{
    TsSize tile = {even_side(region.width, preferred.width),
                   even_side(region.height, preferred.height)};
    /* A coarse grid has no host's tiles to match, and a few nodes more are many pixels. */
    if (!ts_pass_shrinks(pass))
        tile = (TsSize){quantise(tile.width), quantise(tile.height)};
    TsSize worthwhile = {ts_max(least.width, TS_TILE_QUANTUM),
                         ts_max(least.height, TS_TILE_QUANTUM)};
    while (tile_count(region, tile) < workers && halve(&tile, worthwhile))
        continue;
    return tile;
}

static TsSize resident_tile(const TsTilingOrder *order)
{
    TsSize tile = {even_side(order->region.width, LARGEST_RESIDENT_WIDTH),
                   even_side(order->region.height, LARGEST_RESIDENT_HEIGHT)};
    TsSize least = order->backend->tile_size(order->pass);
    while (ts_pass_seconds(order->backend, order->pass, (TsRect){0, 0, tile.width, tile.height}) >
               longest_resident_seconds &&
           halve(&tile, least))
        continue;
    return tile;
}

static size_t bytes_with_halos(TsBudget budget, TsSize tile, TsSize reach)
{
    if (budget.covers_halos)
        return budget.bytes;
    double growth = (1 + 2.0 * reach.width / tile.width) * (1 + 2.0 * reach.height / tile.height);
    return (size_t)fmin((double)budget.bytes * growth, most_with_halos);
}

static bool reaches_at_most(const TsPass *pass, TsRect output, int reach)
{
    return ts_rect_contains(ts_rect_grow(output, reach, reach), ts_pass_input_rect(pass, output));
}

/* What a pass can read where it lies in memory; empty if that is not worth a rim. */
static TsRect core_in_place(const TsTilingOrder *order)
{
    const TsPass *pass = order->pass;
    /* One row more, for the slack that a stage may read. */
    TsRect core = ts_rect_intersect(order->region, ts_rect_grow(order->input.rect, -RIM, -RIM - 1));
    bool borrows = order->input.data && !order->backend->device_calls && !pass->whole;
    bool large = ts_min(core.width, core.height) >= TS_TILE_QUANTUM;
    return borrows && large && reaches_at_most(pass, core, RIM) ? core : (TsRect){0};
}

/* Finding out by failing would cost a round of allocations, which are slow on a GPU. */
static void fit_to_memory(TsTiling *tiling, const TsBackend *backend, const TsPass *pass)
{
    size_t bytes = backend->tile_bytes(pass, tiling->tile);
    for (TsSize half = tiling->tile; halve(&half, tiling->least_tile); tiling->tile = half) {
        size_t half_bytes = backend->tile_bytes(pass, half);
        bool mostly_halo = half_bytes > bytes / 5 * 3;
        int wanted = ts_min(tiling->workers, mostly_halo ? 2 : tiling->enough_workers);
        if (tiling->bytes / bytes >= (size_t)wanted)
            break;
        bytes = half_bytes;
    }
    if (tiling->bytes / bytes < (size_t)tiling->workers)
        tiling->workers = ts_max((int)(tiling->bytes / bytes), 1);
}

TsTiling ts_tiling_choose(const TsTilingOrder *order)
{
    const TsJob *job = order->job;
    const TsBackend *backend = order->backend;
    const TsPass *pass = order->pass;
    TsRect region = order->region;
    if (pass->whole) {
        TsSize all = {region.width, region.height};
        return (TsTiling){all, all, all, region.x, region.y, 1, 1, SIZE_MAX, order->resident};
    }
    TsSize reach = pass->reach;
    TsTiling tiling = {
        .least_tile = {ts_max(reach.width, LEAST_SIDE), ts_max(reach.height, LEAST_SIDE)},
        .origin_x = job->tile_origin_x,
        .origin_y = job->tile_origin_y,
        .workers = order->resident ? 1 : ts_min(order->threads, backend->most_workers),
        .resident = order->resident,
    };
    if (job->tile_size.width > 0 && job->tile_size.height > 0)
        tiling.tile = job->tile_size;
    else if (order->resident)
        tiling.tile = resident_tile(order);
    else if (core_in_place(order).width && reaches_at_most(pass, region, LIGHT_REACH))
        tiling.tile =
            (TsSize){STREAMED_ROW_BYTES / ts_pixel_bytes(order->input.format), STREAMED_ROWS};
    else
        tiling.tile =
            first_tile(pass, backend->tile_size(pass), tiling.least_tile, region, tiling.workers);
    tiling.best_tile = tiling.tile;
    tiling.enough_workers = backend->enough_workers ? backend->enough_workers : tiling.workers;
    tiling.bytes = bytes_with_halos(order->budget, tiling.tile, reach);
    if (backend->tile_bytes)
        fit_to_memory(&tiling, backend, pass);
    return tiling;
}

TsTiling ts_tiling_for_trip(const TsTilingOrder *order, const TsPixels *pixels, TsFormat format)
{
    const TsJob *job = order->job;
    TsRect region = order->region;
    int most_pixels = TS_STAGING_BYTES / ts_pixel_bytes(format);
    int most_width = ts_round_down(most_pixels / TS_TILE_QUANTUM, TS_TILE_QUANTUM);
    TsSize tile = {quantise(even_side(region.width, most_width)), TS_TILE_QUANTUM};
    if (job->tile_size.width > 0 && job->tile_size.height > 0)
        tile = job->tile_size;
    else if (pixels->pinned)
        tile = (TsSize){region.width, region.height};
    else if (tile.width < most_width / 4)
        tile.height *= most_width / 2 / tile.width;
    int workers = ts_min(order->threads, order->backend->most_workers);
    return (TsTiling){tile,
                      tile,
                      tile,
                      job->tile_origin_x,
                      job->tile_origin_y,
                      workers,
                      workers,
                      order->budget.bytes};
}

bool ts_tiling_retreat(TsTiling *tiling)
{
    if (tiling->workers <= tiling->enough_workers && halve(&tiling->tile, tiling->least_tile))
        return true;
    if (tiling->workers > 1) {
        tiling->workers /= 2;
        tiling->tile = tiling->best_tile;
        return true;
    }
    /* The halo alone is over the budget. Finishing matters more. */
    bool was_limited = tiling->bytes != SIZE_MAX;
    tiling->bytes = SIZE_MAX;
    return was_limited;
}

/* Where the tile that starts at `start` ends: on the host's own tile grid, if it can. */
static int tile_end(int start, int side, int origin, int limit)
{
    int excess = side % TS_TILE_QUANTUM ? 0 : (start - origin) & (TS_TILE_QUANTUM - 1);
    return limit - start <= side ? limit : start + side - excess;
}

/* Returns the number of tiles, and lists them if `tiles` is not NULL. */
static size_t cut_area(const TsTiling *tiling, TsRect area, TsRect *tiles)
{
    size_t count = 0;
    int right = area.x + area.width, bottom = area.y + area.height;
    for (int y = area.y, next_y; y < bottom; y = next_y) {
        next_y = tile_end(y, tiling->tile.height, tiling->origin_y, bottom);
        for (int x = area.x, next_x; x < right; x = next_x, count++) {
            next_x = tile_end(x, tiling->tile.width, tiling->origin_x, right);
            if (tiles)
                tiles[count] = (TsRect){x, y, next_x - x, next_y - y};
        }
    }
    return count;
}

TsRects ts_tiling_cut(const TsTiling *tiling, TsRects areas)
{
    size_t count = 0;
    for (size_t area = 0; area < areas.count; area++)
        count += cut_area(tiling, areas.rects[area], NULL);
    TsRects tiles = {calloc(count + 1, sizeof(TsRect)), 0};
    for (size_t area = 0; tiles.rects && area < areas.count; area++)
        tiles.count += cut_area(tiling, areas.rects[area], tiles.rects + tiles.count);
    return tiles;
}

size_t ts_tiling_part_rim(const TsTilingOrder *order, TsRect *parts)
{
    TsRect region = order->region, core = core_in_place(order);
    parts[0] = region;
    if (!core.width)
        return 1;
    int right = core.x + core.width, bottom = core.y + core.height;
    parts[0] = core;
    parts[1] = (TsRect){region.x, region.y, region.width, core.y - region.y};
    parts[2] = (TsRect){region.x, bottom, region.width, region.y + region.height - bottom};
    parts[3] = (TsRect){region.x, core.y, core.x - region.x, core.height};
    parts[4] = (TsRect){right, core.y, region.x + region.width - right, core.height};
    return TS_MOST_PARTS;
}
