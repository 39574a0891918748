/* A small separable filter from 8-bit grey to a float plane: the start of Canny and the Laplacian.
 */
#include "gpu/kernels/stencil.cuh"

template <int Reach> struct Smoothing {
    using Row = Span<uint8_t, 1, Reach, TS_WIDENING_STENCIL_BYTES>;
    static constexpr int reach = Reach;

    const TsStencilArguments &arguments;
    Separable<Row, 1, Reach> filter;

    __device__ void take(const Row &row)
    {
        filter.take(row, arguments.across, arguments.down);
    }

    __device__ Packed<float, Row::count> result(const uint8_t *) const
    {
        Packed<float, Row::count> packed;
#pragma unroll
        for (int index = 0; index < Row::count; index++)
            packed.set(index, filter.sums[index] * (1 / full_scale<uint8_t>));
        return packed;
    }
};

#define SMOOTHING(reach)                                                                           \
    TS_KERNEL(smooth_8x1_##reach, TsStencilArguments, TS_STENCIL_THREADS)                          \
    {                                                                                              \
        slide(arguments, Smoothing<reach>{arguments});                                             \
    }

SMOOTHING(1)
SMOOTHING(2)
SMOOTHING(3)
SMOOTHING(4)
SMOOTHING(5)
SMOOTHING(6)
