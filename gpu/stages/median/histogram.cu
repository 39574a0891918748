/* Picks each window's code. A warp slides 32 adjacent windows down a run of rows.
 *
 * Each lane has a histogram in a shared-memory bank of its own, and walks from its last pick to the
 * next. Squares that are wider than the warp overlap in all but 32 columns each, and the warp
 * counts that common core only once (after Weiss 2006), so their cost barely grows with the radius.
 */
#include "gpu/kernels/warp.cuh"
#include "gpu/stages/median/median.h"

namespace
{

constexpr int lanes = TS_MEDIAN_STRIP, bins = TS_MEDIAN_CODES + 1;

/* Loads are issued in groups, so that their waits overlap. The surplus of the last group is tallied
 * with a weight of 0, because the compiler would move the loads behind any branch. */
constexpr int group = 8;

/* One lane's window, or the part of it outside the core. */
struct Window {
    int *counts; /* `lanes` apart */
    int code;    /* the last pick */
    int below;   /* the samples with lower codes */
    int counted, rank;

    __device__ int count(int bin) const
    {
        return counts[bin * lanes];
    }

    /* Even where no other thread shares the bin, an atomic addition saves waiting for a load. */
    __device__ void tally(int bin, int change)
    {
        atomicAdd(&counts[bin * lanes], change);
        below += bin < code ? change : 0;
    }

    /* `core_below(bin)` counts the core's samples with lower codes, and `area` those outside it. */
    template <typename Core>
    __device__ TsMedianPick pick(TsMedian median, int area, Core core_below)
    {
        int now = area - count(TS_MEDIAN_UNCOUNTED) + core_below(TS_MEDIAN_UNCOUNTED);
        if (now == 0)
            return {TS_MEDIAN_UNCOUNTED, 0};
        if (now != counted)
            rank = ts_median_rank(median, counted = now);
        while (below + core_below(code) > rank)
            below -= count(--code);
        while (below + count(code) + core_below(code + 1) <= rank)
            below += count(code++);
        int before = rank - below - core_below(code);
        int after = below + count(code) + core_below(code + 1) - 1 - rank;
        return {(uint16_t)code, (uint16_t)(before <= after ? before : after | TS_PICK_BACKWARD)};
    }
};

/* A block's work. */
struct Strip {
    const uint16_t *corner; /* of the first lane's first window */
    TsMedianPick *picks;    /* this lane's */
    int rows;               /* 0 or less if there is nothing to do */
};

__device__ Strip find_strip(const TsMedianBatch &batch)
{
    int strips = batch.width / lanes, runs = ts_ceil_div(batch.height, batch.run);
    int block = batch.first_block + (int)blockIdx.x;
    int x = block % strips * lanes, y = block / strips % runs * batch.run;
    int plane = block / strips / runs;
    TsRect rect = ts_median_patch_rect(&batch, plane / batch.input.format.channels);
    return {batch.codes + (size_t)plane * batch.plane_size + y * batch.code_stride + x,
            batch.picks + plane * ts_median_plane_picks(&batch) + y * batch.width + x + threadIdx.x,
            batch.varies[plane] && x < rect.width ? ts_min(batch.run, rect.height - y) : 0};
}

__device__ Window empty_window(int *counts)
{
    for (int bin = (int)threadIdx.y; bin < bins; bin += (int)blockDim.y)
        counts[bin * lanes + threadIdx.x] = 0;
    return {counts + threadIdx.x, TS_MEDIAN_CODES / 2, 0, 0, 0};
}

constexpr int core_step = lanes * TS_MEDIAN_CODES_A_LOAD;
constexpr int core_loads = (2 * TS_MAX_MEDIAN_RADIUS + core_step) / core_step;

/* A lane's share of one row of the warp's squares, fetched a step before it is needed. */
struct Row {
    int left, right; /* of the core */
    uint4 core[core_loads];
};

__device__ Row fetch_row(const uint16_t *codes, int side)
{
    int lane = (int)threadIdx.x, right = ts_max(side, lanes) + lane;
    Row row = {codes[lane], right < side + lanes - 1 ? codes[right] : 0, {}};
#pragma unroll
    for (int load = 0; load < core_loads; load++) {
        int x = lanes + load * core_step + lane * TS_MEDIAN_CODES_A_LOAD;
        if (x < side)
            row.core[load] = *(const uint4 *)(codes + x);
    }
    return row;
}

/* The columns that all of a warp's squares hold. */
struct Core {
    static constexpr int bins_a_lane = TS_MEDIAN_CODES / lanes, slots = bins + bins / lanes;

    /* Two tables, because the hardware merges increments of one bin, but not decrements. */
    int entered[slots], left[slots];
    int below[slots];

    /* Skews the bins, so that lanes which take eight each meet in no bank. */
    static __device__ int slot(int bin)
    {
        return bin + (int)((unsigned)bin / lanes);
    }

    __device__ void clear()
    {
        for (int index = (int)threadIdx.x; index < slots; index += lanes)
            entered[index] = left[index] = below[index] = 0;
    }

    static __device__ void tally(int *table, const Row &row, int side)
    {
#pragma unroll
        for (int load = 0; load < core_loads; load++) {
            int x = lanes + load * core_step + (int)threadIdx.x * TS_MEDIAN_CODES_A_LOAD;
            if (x >= side)
                break;
            uint4 quad = row.core[load];
            uint32_t pairs[] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
            for (int index = 0; index < TS_MEDIAN_CODES_A_LOAD; index++)
                if (x + index < side)
                    atomicAdd(&table[slot(pairs[index / 2] >> index % 2 * 16 & 0xffff)], 1);
        }
    }

    __device__ void add_up()
    {
        int first = (int)threadIdx.x * bins_a_lane, through[bins_a_lane], total = 0;
#pragma unroll
        for (int index = 0; index < bins_a_lane; index++)
            through[index] = total += entered[slot(first + index)] - left[slot(first + index)];
        int before = warp_total_before(total);
#pragma unroll
        for (int index = 0; index < bins_a_lane; index++)
            below[slot(first + index + 1)] = before + through[index];
    }
};

/* `rim` holds the columns on both sides of the core: a code that enters below one that leaves. */
template <bool leaves> __device__ void tally_rim(Window &window, const uint32_t *rim, int width)
{
    for (int first = 0; first < width; first += group) {
        uint32_t codes[group];
#pragma unroll
        for (int index = 0; index < group; index++)
            codes[index] = rim[threadIdx.x + first + index];
#pragma unroll
        for (int index = 0; index < group; index++) {
            int weight = first + index < width;
            window.tally((int)(codes[index] & 0xffff), weight);
            if (leaves)
                window.tally((int)(codes[index] >> 16), -weight);
        }
    }
}

__device__ void fill_circle(Window &window, const uint16_t *centre, const int16_t *extents,
                            int radius, int stride)
{
    for (int dy = (int)threadIdx.y - radius; dy <= radius; dy += (int)blockDim.y)
        for (int extent = extents[dy], first = -extent; first <= extent; first += group) {
            int codes[group];
#pragma unroll
            for (int index = 0; index < group; index++)
                codes[index] = centre[dy * stride + ts_min(first + index, extent)];
#pragma unroll
            for (int index = 0; index < group; index++)
                window.tally(codes[index], first + index <= extent);
        }
}

/* Moves the circle around `centre` down by one row. */
__device__ void slide_circle(Window &window, const uint16_t *centre, const int16_t *extents,
                             int radius, int stride)
{
    int step = group * (int)blockDim.y;
    for (int first = group * (int)threadIdx.y - radius; first <= radius; first += step) {
        int entering[group], leaving[group];
#pragma unroll
        for (int index = 0; index < group; index++) {
            int dx = ts_min(first + index, radius), reach = extents[dx] * stride;
            entering[index] = centre[dx + reach + stride];
            leaving[index] = centre[dx - reach];
        }
#pragma unroll
        for (int index = 0; index < group; index++) {
            int weight = first + index <= radius;
            window.tally(entering[index], weight);
            window.tally(leaving[index], -weight);
        }
    }
}

} // namespace

TS_KERNEL(pick_in_squares, TsMedianBatch, lanes)
{
    __shared__ int counts[bins * lanes];
    __shared__ uint32_t rim[2 * lanes];
    __shared__ Core core;
    Strip strip = find_strip(arguments);
    if (strip.rows <= 0)
        return;
    Window window = empty_window(counts);
    core.clear();

    int side = 2 * arguments.median.radius + 1, rim_width = ts_min(side, lanes);
    Row entering = fetch_row(strip.corner, side), leaving = {};
    for (int y = 1 - side; y < strip.rows; y++) {
        __syncwarp();
        rim[threadIdx.x] = (uint32_t)(entering.left | leaving.left << 16);
        rim[lanes + threadIdx.x] = (uint32_t)(entering.right | leaving.right << 16);
        Core::tally(core.entered, entering, side);
        if (y > 0)
            Core::tally(core.left, leaving, side);
        if (y + 1 < strip.rows)
            entering = fetch_row(strip.corner + (y + side) * arguments.code_stride, side);
        if (y >= 0)
            leaving = fetch_row(strip.corner + y * arguments.code_stride, side);
        __syncwarp();
        if (y > 0)
            tally_rim<true>(window, rim, rim_width);
        else
            tally_rim<false>(window, rim, rim_width);
        if (y < 0)
            continue;
        if (side > lanes)
            core.add_up();
        __syncwarp();
        strip.picks[y * arguments.width] =
            window.pick(arguments.median, side * rim_width,
                        [&](int bin) { return core.below[Core::slot(bin)]; });
    }
}

/* Few histograms fit a multiprocessor, so several warps share the rim of wide circles, to hide the
 * wait for its loads. The first of them picks. */
TS_KERNEL(pick_in_circles, TsMedianBatch, lanes *TS_MEDIAN_CIRCLE_WARPS)
{
    __shared__ int counts[bins * lanes], belows[lanes], codes[lanes];
    __shared__ int16_t extent_table[2 * TS_MAX_MEDIAN_RADIUS + 1];
    Strip strip = find_strip(arguments);
    if (strip.rows <= 0)
        return;
    int radius = arguments.median.radius, stride = arguments.code_stride, lane = (int)threadIdx.x;
    int16_t *extents = extent_table + radius;
    if (threadIdx.y == 0) {
        belows[lane] = 0;
        for (int across = lane - radius; across <= radius; across += lanes)
            extents[across] = (int16_t)ts_median_extent(arguments.median, across);
    }
    Window window = empty_window(counts);
    __syncthreads();
    int area = 0;
    for (int across = -radius; across <= radius; across++)
        area += 2 * extents[across] + 1;

    const uint16_t *centre = strip.corner + radius * (stride + 1) + lane;
    fill_circle(window, centre, extents, radius, stride);
    for (int y = 0; y < strip.rows; y++) {
        if (y > 0)
            slide_circle(window, centre + (y - 1) * stride, extents, radius, stride);
        atomicAdd(&belows[lane], window.below);
        __syncthreads();
        if (threadIdx.y == 0) {
            window.below = belows[lane];
            strip.picks[y * arguments.width] =
                window.pick(arguments.median, area, [](int) { return 0; });
            belows[lane] = window.below;
            codes[lane] = window.code;
        }
        __syncthreads();
        window.code = codes[lane];
        window.below = 0;
    }
}
