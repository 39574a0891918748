/* Canny's thinning and painting; hysteresis.cu links. */
#include "core/stages/canny.h"
#include "gpu/kernels/pixels.cuh"
#include "gpu/stages/canny/canny.h"

/* A quad's luma with two more pixels on each side, and its slopes with one more. */
struct LumaRow {
    float at[8];
};

struct SlopeRow {
    float x[6], y[6], size[6];
};

__device__ inline LumaRow load_luma(const TsView &plane, int x, int y)
{
    const auto *quad = reinterpret_cast<const float *>(pixel_address<float, 1>(plane, x, y));
    const float2 left = *reinterpret_cast<const float2 *>(quad - 2);
    const float4 middle = *reinterpret_cast<const float4 *>(quad);
    const float2 right = *reinterpret_cast<const float2 *>(quad + 4);
    return {{left.x, left.y, middle.x, middle.y, middle.z, middle.w, right.x, right.y}};
}

__device__ inline SlopeRow measure_slopes(const LumaRow *rows)
{
    SlopeRow slopes;
#pragma unroll
    for (int i = 0; i < 6; i++) {
        const TsSlope slope = ts_sobel(rows[0].at + i, rows[1].at + i, rows[2].at + i);
        slopes.x[i] = slope.x;
        slopes.y[i] = slope.y;
        slopes.size[i] = slope.size;
    }
    return slopes;
}

__device__ inline Packed<uint8_t, 4> classify_quad(TsCanny canny, const SlopeRow *rows)
{
    Packed<uint8_t, 4> grades;
#pragma unroll
    for (int i = 0; i < 4; i++)
        grades.set(i, ts_canny_classify(canny, rows[1].x[i + 1], rows[1].y[i + 1], rows[0].size + i,
                                        rows[1].size + i, rows[2].size + i));
    return grades;
}

__device__ inline int quad_column(const TsView &output)
{
    return ts_first_column(output.rect) + 4 * int(blockIdx.x * blockDim.x + threadIdx.x);
}

/* Unrolled, so that the last three rows of each kind slide through registers. */
TS_KERNEL(thin, TsStageArguments, TS_CANNY_THREADS)
{
    const TsView &input = arguments.tile.input, &output = arguments.tile.output;
    const int x = quad_column(output), top = output.rect.y + blockIdx.y * TS_THIN_ROWS;
    const int bottom = output.rect.y + output.rect.height;
    if (!quad_touches(output, x, top))
        return;

    LumaRow luma[TS_THIN_ROWS + 4];
    SlopeRow slopes[TS_THIN_ROWS + 2];
    constexpr int loads_ahead = 2;
#pragma unroll
    for (int row = -loads_ahead; row < TS_THIN_ROWS + 4; row++) {
        if (const int next = row + loads_ahead; next < TS_THIN_ROWS + 4)
            luma[next] = load_luma(input, x, min(top + next - 2, bottom + 1));
        if (row >= 2)
            slopes[row - 2] = measure_slopes(luma + row - 2);
        if (row >= 4 && top + row - 4 < bottom)
            classify_quad(arguments.stage.canny, slopes + row - 4)
                .store(pixel_address<uint8_t, 1>(output, x, top + row - 4));
    }
}

/* Black and white are the same on every curve. */
template <typename Sample, int Channels>
__device__ void paint_rows(const TsTile &tile, int x, int top)
{
    const int last = tile.output.rect.y + tile.output.rect.height - 1;
    Quad quads[TS_PAINT_ROWS] = {};
#pragma unroll
    for (int row = 0; row < TS_PAINT_ROWS; row++) {
        const int y = min(top + row, last);
        const auto grades = Packed<uint8_t, 4>::load(pixel_address<uint8_t, 1>(tile.input, x, y));
        if (ts_has_alpha(Channels))
            quads[row] = read_quad_as<Sample, Channels>(
                pixel_address<Sample, Channels>(tile.others[0], x, y));
#pragma unroll
        for (int i = 0; i < 4; i++) {
            float4 &pixel = quads[row].pixel[i];
            pixel.x = pixel.y = pixel.z = grades[i] & TS_CANNY_EDGE ? 1 : 0;
        }
    }
#pragma unroll
    for (int row = 0; row < TS_PAINT_ROWS; row++)
        if (top + row <= last)
            write_quad_as<Sample, Channels>(
                pixel_address<Sample, Channels>(tile.output, x, top + row), quads[row]);
}

TS_KERNEL(paint, TsStageArguments, TS_CANNY_THREADS)
{
    const TsView &output = arguments.tile.output;
    const int x = quad_column(output), top = output.rect.y + blockIdx.y * TS_PAINT_ROWS;
    if (quad_touches(output, x, top))
        with_format(output.format, [&](auto sample, auto channels) {
            paint_rows<decltype(sample), decltype(channels)::value>(arguments.tile, x, top);
        });
}
