#include "gpu/stages/bilateral/bilateral.h"

#include "gpu/kernels/planes.cuh"

constexpr int square = TS_BILATERAL_SQUARE, column = TS_BILATERAL_COLUMN;
constexpr int patch_side = square + 2 * TS_BILATERAL_EXACT_RADIUS;

/* One instruction, where exp2f spends three more on denormals. */
static __device__ float power_of_two(float exponent)
{
#ifdef __CUDACC__
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(exponent));
    return exponent;
#else
    return exp2f(exponent);
#endif
}

/* Differences are averaged, so that a flat area stays exactly flat. */
struct Mean {
    float centre, weights, sum;

    __device__ void add(float value, float alpha, float log_weight, float range_scale)
    {
        const float difference = value - centre, scaled = difference * range_scale;
        const float weight = alpha * power_of_two(log_weight - scaled * scaled);
        weights += weight;
        sum += weight * difference;
    }

    __device__ float result() const
    {
        return weights == 0 ? centre : centre + sum / weights;
    }
};

using Patch = float[patch_side][patch_side];

static __device__ void load_patch(const TsPlanes &channels, int channel, int2 corner, int side,
                                  Patch &patch)
{
    for (int row = threadIdx.y; row < side; row += blockDim.y)
        for (int index = threadIdx.x; index < side; index += square) {
            const int2 at = make_int2(corner.x + index, corner.y + row);
            patch[row][index] =
                is_inside(channels.rect, at) ? element<float>(channels, channel, at.x, at.y) : 0;
        }
}

template <bool HasAlpha>
__device__ void filter_column(const TsBilateral &filter, const Patch &values, const Patch &alphas,
                              Mean (&means)[column])
{
    const int radius = filter.radius, top = threadIdx.y * column;
#pragma unroll
    for (int index = 0; index < column; index++)
        means[index] = {values[top + index + radius][threadIdx.x + radius]};
    for (int row = 0; row <= 2 * radius; row++) {
        const float row_weight = filter.space_falloff * ((row - radius) * (row - radius));
        float dx = -radius;
        for (int x = threadIdx.x; x <= threadIdx.x + 2 * radius; x++, dx++) {
            const float log_weight = row_weight + filter.space_falloff * dx * dx;
#pragma unroll
            for (int index = 0; index < column; index++)
                means[index].add(values[top + row + index][x],
                                 HasAlpha ? alphas[top + row + index][x] : 1, log_weight,
                                 filter.range_scale);
        }
    }
}

TS_KERNEL(bilateral_exact, TsBilateralArguments, 256)
{
    __shared__ Patch values, alphas;
    const TsPlanes &channels = arguments.channels;
    const TsRect &rect = arguments.results.rect;
    const int radius = arguments.filter.radius, side = square + 2 * radius;
    const int left = ts_first_column(rect) + blockIdx.x * square,
              top = rect.y + blockIdx.y * square;
    const int2 corner = make_int2(left - radius, top - radius);
    load_patch(channels, blockIdx.z, corner, side, values);
    if (ts_has_alpha(channels.count))
        load_patch(channels, channels.count - 1, corner, side, alphas);
    __syncthreads();

    const int2 at = make_int2(left + threadIdx.x, top + threadIdx.y * column);
    if (!is_inside(rect, at))
        return;
    Mean means[column];
    if (ts_has_alpha(channels.count))
        filter_column<true>(arguments.filter, values, alphas, means);
    else
        filter_column<false>(arguments.filter, values, alphas, means);
#pragma unroll
    for (int index = 0; index < column; index++)
        if (has_row(rect, at.y + index))
            element<float>(arguments.results, blockIdx.z, at.x, at.y + index) =
                means[index].result();
}

static __device__ float2 plus(float2 sum, float weight, float2 term)
{
    return make_float2(sum.x + weight * term.x, sum.y + weight * term.y);
}

static __device__ float2 between(float2 from, float2 to, float fraction)
{
    return plus(from, fraction, make_float2(to.x - from.x, to.y - from.y));
}

/* Each thread's own levels in shared memory, so that no sum needs an atomic. */
struct Bins {
    float2 *shared;

    __device__ float2 &operator()(int level, int thread) const
    {
        return shared[level * (blockDim.x + 1) + thread];
    }
};

/* Adds one column of a cell's pixels to the thread's bins. */
static __device__ void add_pixels(const TsBilateralArguments &arguments, Bins bins, int x, int top)
{
    const TsBilateralGrid &grid = arguments.filter.grid;
    for (int level = 0; level < grid.levels; level++)
        bins(level, threadIdx.x) = make_float2(0, 0);
#pragma unroll 3
    for (int y = top; y < top + grid.cell; y++) {
        const float value = element<float>(arguments.channels, arguments.channel, x, y);
        const float alpha = alpha_at(arguments.channels, x, y), level = ts_grid_level(&grid, value);
        if (!ts_grid_holds(&grid, level))
            continue;
        const int below = int(level);
        const float upper = alpha * (level - below);
        float2 &low = bins(below, threadIdx.x), &high = bins(below + 1, threadIdx.x);
        low = plus(low, alpha - upper, make_float2(1, value));
        high = plus(high, upper, make_float2(1, value));
    }
}

/* A block gathers as many cells of one row as it has threads for, and blurs their levels. */
TS_KERNEL(grid_gather, TsBilateralArguments, 128)
{
    const TsBilateralGrid &grid = arguments.filter.grid;
    const TsRect &rect = arguments.to.rect;
    const Bins bins = {dynamic_shared<float2>()};
    const int most = blockDim.x / grid.cell, first = blockIdx.x * most, row = rect.y + blockIdx.y;
    const int cells = min(most, rect.width - first);
    if (threadIdx.x < cells * grid.cell)
        add_pixels(arguments, bins, (rect.x + first) * grid.cell + threadIdx.x, row * grid.cell);
    __syncthreads();

    /* From here a cell's threads share its levels out. The total goes to its first thread's bins.
     */
    const int cell = threadIdx.x % cells, own = cell * grid.cell, step = blockDim.x / cells;
    const int start = threadIdx.x < step * cells ? threadIdx.x / cells : grid.levels;
    for (int level = start; level < grid.levels; level += step) {
        float2 sum = bins(level, own);
        for (int other = 1; other < grid.cell; other++)
            sum = plus(sum, 1, bins(level, own + other));
        bins(level, own) = sum;
    }
    __syncthreads();
    for (int level = start; level < grid.levels; level += step) {
        float2 sum = {};
        const int last = min(level + grid.range_radius, grid.levels - 1);
        for (int other = max(level - grid.range_radius, 0); other <= last; other++)
            sum = plus(sum, grid.range_weights[abs(other - level)], bins(other, own));
        element<float2>(arguments.to, level, rect.x + first + cell, row) = sum;
    }
}

TS_KERNEL(grid_blur, TsBilateralArguments, 256)
{
    const TsBilateralGrid &grid = arguments.filter.grid;
    const int2 at = place_in(arguments.to.rect, 1);
    if (!is_inside(arguments.to.rect, at))
        return;
    const int step = arguments.blurs_down ? arguments.from.pitch : 1;
    for (int level = 0; level < grid.levels; level++) {
        const float2 *centre = &element<float2>(arguments.from, level, at.x, at.y);
        float2 sum = *centre;
#pragma unroll 2
        for (int distance = 1; distance <= grid.space_radius; distance++)
            sum = plus(sum, grid.space_weights[distance],
                       plus(centre[-distance * step], 1, centre[distance * step]));
        element<float2>(arguments.to, level, at.x, at.y) = sum;
    }
}

static __device__ float read_grid(const TsBilateralArguments &arguments, int2 at, float value,
                                  float level)
{
    const TsPlanes &nodes = arguments.from;
    const TsGridPlace across = ts_grid_place(&arguments.filter.grid, at.x);
    const TsGridPlace down = ts_grid_place(&arguments.filter.grid, at.y);
    const int below = int(level);
    auto at_level = [&](int index) {
        const float2 *upper = &element<float2>(nodes, index, across.node, down.node);
        const float2 *lower = upper + nodes.pitch;
        return between(between(upper[0], upper[1], across.fraction),
                       between(lower[0], lower[1], across.fraction), down.fraction);
    };
    const float2 found = between(at_level(below), at_level(below + 1), level - below);
    return found.x == 0 ? value : found.y / found.x;
}

static __device__ float sample_window(const TsBilateralArguments &arguments, int2 at, float value)
{
    const TsBilateral &filter = arguments.filter;
    Mean mean = {value};
#pragma unroll 4
    for (int index = 0; index < ts_bilateral_tap_count(&filter); index++) {
        const TsBilateralTap tap = ts_bilateral_tap(&filter, index);
        const int x = at.x + tap.dx, y = at.y + tap.dy;
        mean.add(element<float>(arguments.channels, arguments.channel, x, y),
                 alpha_at(arguments.channels, x, y), tap.log_weight, filter.range_scale);
    }
    return mean.result();
}

TS_KERNEL(bilateral_wide, TsBilateralArguments, 256)
{
    const int2 at = place_in(arguments.band, 1);
    if (!is_inside(arguments.band, at))
        return;
    const float value = element<float>(arguments.channels, arguments.channel, at.x, at.y);
    const float level = ts_grid_level(&arguments.filter.grid, value);
    element<float>(arguments.results, arguments.channel, at.x, at.y) =
        ts_grid_serves(&arguments.filter.grid, level) ? read_grid(arguments, at, value, level)
                                                      : sample_window(arguments, at, value);
}
