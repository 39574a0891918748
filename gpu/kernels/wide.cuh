/* Nearly a double's precision from two floats. Desktop cards run this several times as fast as they
 * do doubles. The intrinsics keep the compiler from fusing what must round apart. */
#pragma once

#include "gpu/kernels/kernel.cuh"

struct alignas(8) Wide {
    float high, low;

    Wide() = default;
    __device__ Wide(float high, float low = 0) : high(high), low(low)
    {
    }

    /* An infinity leaves a NaN in the low part. */
    __device__ explicit operator float() const
    {
        return isfinite(high) ? high + low : high;
    }

    /* Knuth's exact sum. The low part is left to grow, which costs a few bits in a few hundred
     * terms. */
    __device__ Wide operator+(Wide other) const
    {
        const float sum = __fadd_rn(high, other.high), share = sum - high;
        return {sum, (high - (sum - share)) + (other.high - share) + (low + other.low)};
    }

    __device__ Wide &operator+=(Wide other)
    {
        return *this = *this + other;
    }

    __device__ Wide operator-(Wide other) const
    {
        return *this + Wide(-other.high, -other.low);
    }

    __device__ Wide operator*(Wide other) const
    {
        const float product = __fmul_rn(high, other.high);
        return {product, fmaf(high, other.high, -product) + (high * other.low + low * other.high)};
    }

    /* Exact, for a power of two. */
    __device__ Wide scaled(float factor) const
    {
        return {high * factor, low * factor};
    }
};
