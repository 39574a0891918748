/* The binomial filter. Stored integers are summed and rounded exactly. */
#include "gpu/kernels/stencil.cuh"
#include "gpu/kernels/store.cuh"

/* total / weight, rounded half up. The estimate errs low, by one at most. */
template <typename Sum>
__device__ uint32_t rounded_quotient(Sum total, uint32_t weight, float reciprocal)
{
    const uint32_t estimate = uint32_t(float(total) * reciprocal + 0.45f);
    return estimate + (total + weight / 2 - Sum(estimate) * weight >= weight);
}

template <typename Sample, int Channels, int Reach, typename Light> struct Binomial {
    using Row = Span<Sample, Channels, Reach>;
    static constexpr int reach = Reach, shift = 4 * Reach;
    static constexpr bool has_alpha = Channels % 2 == 0;
    using Integer = std::conditional_t<has_alpha && sizeof(Sample) == 2, uint64_t, uint32_t>;
    static constexpr bool in_float = is_float<Sample> || Light::is_linear;
    using Sum = std::conditional_t<in_float, float, Integer>;

    Light light;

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
                       row.template premultiplied<Sum>(index + (tap - Reach) * Channels, light);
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
        if constexpr (Light::is_linear) {
            const float colour = has_alpha ? sum * quick_reciprocal(alpha + 1e-20f) : sum;
            return is_alpha ? whole_part(sum + 0.5f) : srgb_code<Sample>(colour);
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

#define BINOMIAL(name, Sample, channels, reach, Light)                                             \
    TS_KERNEL(name##x##channels##_##reach, TsStencilArguments, TS_STENCIL_THREADS)                 \
    {                                                                                              \
        slide(arguments, Binomial<Sample, channels, reach, Light>());                              \
    }
#define BINOMIALS(name, Sample, reach, Light)                                                      \
    BINOMIAL(name, Sample, 1, reach, Light)                                                        \
    BINOMIAL(name, Sample, 2, reach, Light)                                                        \
    BINOMIAL(name, Sample, 3, reach, Light)                                                        \
    BINOMIAL(name, Sample, 4, reach, Light)

BINOMIALS(binomial_8, uint8_t, 1, Stored)
BINOMIALS(binomial_8, uint8_t, 2, Stored)
BINOMIALS(binomial_8, uint8_t, 3, Stored)
BINOMIALS(binomial_16, uint16_t, 1, Stored)
BINOMIALS(binomial_16, uint16_t, 2, Stored)
BINOMIALS(binomial_16, uint16_t, 3, Stored)
BINOMIALS(binomial_32, float, 1, Stored)
BINOMIALS(linear_binomial_8, uint8_t, 1, Linear<uint8_t>)
BINOMIALS(linear_binomial_16, uint16_t, 1, Linear<uint16_t>)
