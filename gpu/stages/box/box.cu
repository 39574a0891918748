/* Sums wrap around in 32 bits; only differences that span one window are ever used. */
#include "gpu/stages/box/box.h"

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"

static __device__ uint4 operator+(uint4 a, uint4 b)
{
    return make_uint4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

static __device__ uint4 operator-(uint4 a, uint4 b)
{
    return make_uint4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

/* The nearest integers to pixel times scale. */
static __device__ uint4 to_fixed(float4 pixel, float scale)
{
    auto round = [&](float value) {
        return __float_as_uint(fmaf(value, scale, TS_ROUNDER)) - __float_as_uint(TS_ROUNDER);
    };
    return make_uint4(round(pixel.x), round(pixel.y), round(pixel.z), round(pixel.w));
}

static __device__ float4 to_floats(uint4 sums, float scale)
{
    return make_float4(int(sums.x) * scale, int(sums.y) * scale, int(sums.z) * scale,
                       int(sums.w) * scale);
}

/* The sums of a quad's columns. Rows count from the top of the first window. */
struct Columns {
    const TsBoxArguments &arguments;
    int x;
    uint4 sums[4];
    float unit = ts_box_unit(arguments.stage.reach_y);

    __device__ bool exist() const
    {
        return quad_touches(arguments.tile.input, x, arguments.tile.output.rect.y);
    }

    template <int Sign> __device__ __forceinline__ void add_row(int row)
    {
        const int y = arguments.tile.output.rect.y - arguments.stage.reach_y + row;
        const Quad quad = load_quad(arguments.tile.input, arguments.stage.load, x, y);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const uint4 term = to_fixed(quad.pixel[index], unit);
            sums[index] = Sign > 0 ? sums[index] + term : sums[index] - term;
        }
    }

    __device__ uint4 &band(int index, int row) const
    {
        return element<uint4>(arguments.bands, index, x / 4, row / TS_BOX_BAND);
    }

    /* `row` starts a band. */
    __device__ __forceinline__ void add_rows(int row, int end)
    {
        for (; arguments.bands.data && row + TS_BOX_BAND <= end; row += TS_BOX_BAND) {
#pragma unroll
            for (int index = 0; index < 4; index++)
                sums[index] = sums[index] + band(index, row);
        }
        for (; row < end; row++)
            add_row<1>(row);
    }
};

TS_KERNEL(box_bands, TsBoxArguments, 256)
{
    const int2 at = place_in(arguments.bands.rect, 1);
    Columns columns = {arguments, 4 * at.x};
    if (!is_inside(arguments.bands.rect, at))
        return;
    for (int row = 0; row < TS_BOX_BAND; row++)
        columns.add_row<1>(at.y * TS_BOX_BAND + row);
#pragma unroll
    for (int index = 0; index < 4; index++)
        columns.band(index, at.y * TS_BOX_BAND) = columns.sums[index];
}

/* The sum of the values of all earlier threads of the block. Waits for the block. */
static __device__ uint4 sum_before(uint4 value, uint4 *warp_totals)
{
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    uint4 sum = value;
#pragma unroll
    for (int by = 1; by < 32; by *= 2) {
        auto shift = [&](unsigned part) { return __shfl_up_sync(whole_warp, part, by); };
        const uint4 earlier = make_uint4(shift(sum.x), shift(sum.y), shift(sum.z), shift(sum.w));
        if (lane >= by)
            sum = sum + earlier;
    }
    if (lane == 31)
        warp_totals[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++)
        sum = sum + warp_totals[earlier];
    return sum - value;
}

/* For each of the block's columns, the sum of the column means up to it. */
struct Prefixes {
    uint4 *shared;

    /* Neighbouring threads are four columns apart, and meet neighbouring words. */
    __device__ uint4 &operator[](int column) const
    {
        return shared[(column & 3) * blockDim.x + (column >> 2)];
    }

    __device__ __forceinline__ void fill(const Columns &columns, float to_mean) const
    {
        uint4 own[4], total = {};
#pragma unroll
        for (int index = 0; index < 4; index++)
            own[index] = total = total + to_fixed(to_floats(columns.sums[index], 1), to_mean);
        const uint4 before = sum_before(total, shared + 4 * blockDim.x);
#pragma unroll
        for (int index = 0; index < 4; index++)
            (*this)[4 * threadIdx.x + index] = before + own[index];
        __syncthreads();
    }

    __device__ __forceinline__ Quad means(int column, int radius, float to_value) const
    {
        Quad quad;
#pragma unroll
        for (int index = 0; index < 4; index++)
            quad.pixel[index] = to_floats(
                (*this)[column + index + radius] - (*this)[column + index - radius - 1], to_value);
        return quad;
    }
};

TS_KERNEL(box, TsBoxArguments, TS_BOX_MOST_THREADS)
{
    const TsStage &stage = arguments.stage;
    const TsRect &rect = arguments.tile.output.rect;
    const int column = 4 * threadIdx.x, side = 2 * stage.reach_y + 1;
    const int x = ts_first_column(rect) + blockIdx.x * arguments.columns + column - arguments.lead;
    const int top = blockIdx.y * TS_BOX_BAND, bottom = min(top + TS_BOX_BAND, rect.height);
    const Prefixes prefixes = {dynamic_shared<uint4>()};
    Columns columns = {arguments, x};
    const bool reads = columns.exist();
    const bool writes = unsigned(column - arguments.lead) < unsigned(arguments.columns) &&
                        quad_touches(arguments.tile.output, x, rect.y);
    const float unit = ts_box_unit(stage.reach_x), to_mean = unit / columns.unit / side;
    const float to_value = 1 / (unit * (2 * stage.reach_x + 1));

    if (reads)
        columns.add_rows(top, top + side - 1);
    for (int row = top; row < bottom; row++) {
        if (reads)
            columns.add_row<1>(row + side - 1);
        prefixes.fill(columns, to_mean);
        if (writes)
            store_quad(stage, arguments.tile, x, rect.y + row,
                       prefixes.means(column, stage.reach_x, to_value));
        if (reads)
            columns.add_row<-1>(row);
    }
}
