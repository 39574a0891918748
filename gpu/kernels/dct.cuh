/* The orthonormal DCT of 8 values in registers, `Step` apart, in place. */
#pragma once

#include "gpu/kernels/kernel.cuh"

/* Half the cosine of so many sixteenths of pi. */
constexpr float cos_1 = 0.49039264f, cos_2 = 0.46193977f, cos_3 = 0.41573481f, cos_4 = 0.35355339f,
                cos_5 = 0.27778512f, cos_6 = 0.19134172f, cos_7 = 0.09754516f;

/* The odd half of the transform, which is its own transpose. */
__device__ __forceinline__ float4 odd_waves(float a, float b, float c, float d)
{
    return make_float4(cos_1 * a + cos_3 * b + cos_5 * c + cos_7 * d,
                       cos_3 * a - cos_7 * b - cos_1 * c - cos_5 * d,
                       cos_5 * a - cos_1 * b + cos_7 * c + cos_3 * d,
                       cos_7 * a - cos_5 * b + cos_3 * c - cos_1 * d);
}

template <int Step = 1> __device__ __forceinline__ void dct(float *values)
{
    auto at = [=](int index) -> float & { return values[index * Step]; };
    const float4 odd = odd_waves(at(0) - at(7), at(1) - at(6), at(2) - at(5), at(3) - at(4));
    const float4 even = make_float4(at(0) + at(7), at(1) + at(6), at(2) + at(5), at(3) + at(4));
    const float outer = even.x + even.w, inner = even.y + even.z;
    const float wide = even.x - even.w, narrow = even.y - even.z;
    at(0) = cos_4 * (outer + inner), at(1) = odd.x;
    at(2) = cos_2 * wide + cos_6 * narrow, at(3) = odd.y;
    at(4) = cos_4 * (outer - inner), at(5) = odd.z;
    at(6) = cos_6 * wide - cos_2 * narrow, at(7) = odd.w;
}

template <int Step = 1> __device__ __forceinline__ void inverse_dct(float *values)
{
    auto at = [=](int index) -> float & { return values[index * Step]; };
    const float4 odd = odd_waves(at(1), at(3), at(5), at(7));
    const float outer = cos_4 * (at(0) + at(4)), inner = cos_4 * (at(0) - at(4));
    const float wide = cos_2 * at(2) + cos_6 * at(6), narrow = cos_6 * at(2) - cos_2 * at(6);
    const float4 even = make_float4(outer + wide, inner + narrow, inner - narrow, outer - wide);
    at(0) = even.x + odd.x, at(7) = even.x - odd.x;
    at(1) = even.y + odd.y, at(6) = even.y - odd.y;
    at(2) = even.z + odd.z, at(5) = even.z - odd.z;
    at(3) = even.w + odd.w, at(4) = even.w - odd.w;
}
