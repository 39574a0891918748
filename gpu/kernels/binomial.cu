/* The binomial filter. Stored integers are summed and rounded exactly. */
#include "gpu/kernels/stencil.cuh"

/* total / weight, rounded half up. The estimate errs low, by one at most. */
template <typename Sum>
__device__ uint32_t rounded_quotient(Sum total, uint32_t weight, float reciprocal)
{
    const uint32_t estimate = uint32_t(float(total) * reciprocal + 0.45f);
    return estimate + (total + weight / 2 - Sum(estimate) * weight >= weight);
}

/* linear_to_srgb with the scale of a byte folded in. */
__device__ inline float srgb_code_plus_half(float value)
{
    const float curved = 255 * 1.055f * quick_power(value, 1 / 2.4f) + (0.5f - 255 * 0.055f);
    return value <= 0.0031308f ? value * (255 * 12.92f) + 0.5f : curved;
}

template <typename Sample, int Channels, int Reach, bool InLinearLight> struct Binomial {
    using Row = Span<Sample, Channels, Reach>;
    static constexpr int reach = Reach, shift = 4 * Reach;
    static constexpr bool has_alpha = Channels % 2 == 0;
    using Integer = std::conditional_t<has_alpha && sizeof(Sample) == 2, uint64_t, uint32_t>;
    static constexpr bool in_float = is_float<Sample> || InLinearLight;
    using Sum = std::conditional_t<in_float, float, Integer>;

    std::conditional_t<InLinearLight, const float *, std::nullptr_t> curve = nullptr;

    /* Down the column the filter is a chain of sums of two, each of which remembers one row. */
    Sum earlier[2 * Reach][Row::count] = {}, sums[Row::count];

    __device__ void take(const Row &row)
    {
        constexpr int pascal[3][7] = {{1, 2, 1}, {1, 4, 6, 4, 1}, {1, 6, 15, 20, 15, 6, 1}};
        constexpr Sum unit = in_float ? Sum(1.0 / (1 << shift)) : 1;
#pragma unroll
        for (int index = 0; index < Row::count; index++) {
            Sum sum = 0;
#pragma unroll
            for (int tap = 0; tap <= 2 * Reach; tap++)
                sum += pascal[Reach - 1][tap] * unit *
                       row.template premultiplied<Sum>(index + (tap - Reach) * Channels, curve);
#pragma unroll
            for (int link = 0; link < 2 * Reach; link++) {
                const Sum before = earlier[link][index];
                earlier[link][index] = sum;
                sum += before;
            }
            sums[index] = sum;
        }
    }

    __device__ Unpacked<Sample> finish(int index) const
    {
        const Sum sum = sums[index], alpha = sums[has_alpha ? Row::alpha_of(index) : index];
        const bool is_alpha = Row::is_alpha(index);
        if constexpr (InLinearLight) {
            const float colour = has_alpha ? sum * quick_reciprocal(alpha + 1e-20f) : sum;
            return whole_part(is_alpha ? sum + 0.5f : srgb_code_plus_half(colour));
        } else if constexpr (is_float<Sample>) {
            return !has_alpha ? sum
                   : is_alpha ? settled_alpha(sum)
                              : sum * reciprocal_of_alpha(alpha);
        } else if (has_alpha && !is_alpha) {
            const uint32_t weight = max(uint32_t(alpha), 1u);
            return rounded_quotient(sum, weight, quick_reciprocal(float(weight)));
        } else {
            return (uint32_t(sum) + (1 << shift) / 2) >> shift;
        }
    }

    __device__ typename Row::Vector result(const uint8_t *) const
    {
        typename Row::Vector packed;
#pragma unroll
        for (int index = 0; index < Row::count; index++)
            packed.set(index, finish(index));
        return packed;
    }
};

/* The unit that computes powers is slow, and encoding the results needs all of it. */
template <typename Sample, int Channels, int Reach, bool InLinearLight>
__device__ __forceinline__ void smooth(const TsStencilArguments &arguments)
{
    Binomial<Sample, Channels, Reach, InLinearLight> binomial;
    if constexpr (InLinearLight) {
        __shared__ float decoded[256];
        for (int code = threadIdx.x; code < 256; code += TS_STENCIL_THREADS)
            decoded[code] = srgb_to_linear(code * (1 / full_scale<uint8_t>));
        __syncthreads();
        binomial.curve = decoded;
    }
    slide(arguments, binomial);
}

#define BINOMIAL(name, Sample, channels, reach, linear)                                            \
    TS_KERNEL(name##x##channels##_##reach, TsStencilArguments, TS_STENCIL_THREADS)                 \
    {                                                                                              \
        smooth<Sample, channels, reach, linear>(arguments);                                        \
    }
#define BINOMIALS(name, Sample, reach, linear)                                                     \
    BINOMIAL(name, Sample, 1, reach, linear)                                                       \
    BINOMIAL(name, Sample, 2, reach, linear)                                                       \
    BINOMIAL(name, Sample, 3, reach, linear)                                                       \
    BINOMIAL(name, Sample, 4, reach, linear)

BINOMIALS(binomial_8, uint8_t, 1, false)
BINOMIALS(binomial_8, uint8_t, 2, false)
BINOMIALS(binomial_8, uint8_t, 3, false)
BINOMIALS(binomial_16, uint16_t, 1, false)
BINOMIALS(binomial_16, uint16_t, 2, false)
BINOMIALS(binomial_16, uint16_t, 3, false)
BINOMIALS(binomial_32, float, 1, false)
BINOMIALS(linear_binomial_8, uint8_t, 1, true)
