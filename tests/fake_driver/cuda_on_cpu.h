/* Enough of CUDA C++ to compile gpu/kernels for the CPU, where the tests can run them. */
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <vector_functions.h>
#include <vector_types.h>

#include "tests/fake_driver/fibers.h"

#undef __shared__
#undef __forceinline__
#define __shared__ static /* one block runs at a time */
#define __forceinline__ inline
#undef __noinline__
#define __noinline__

#define TS_KERNEL(name, Arguments, ...)                                                            \
    extern "C" void name(const Arguments &);                                                       \
    static const int name##_bounds[] = {__VA_ARGS__};                                              \
    __attribute__((constructor)) static void announce_##name()                                     \
    {                                                                                              \
        fake_announce_kernel(#name, (FakeKernel *)name, name##_bounds[0]);                         \
    }                                                                                              \
    extern "C" void name(const Arguments &arguments)

#define threadIdx fake_place.thread
#define blockIdx fake_place.block
#define blockDim fake_place.block_size
#define gridDim fake_place.grid_size

template <typename T> T *dynamic_shared()
{
    return static_cast<T *>(fake_place.shared);
}

inline float quick_power(float base, float exponent)
{
    return std::pow(base, exponent);
}
inline float quick_reciprocal(float value)
{
    return 1 / value;
}
inline void prefetch(const void *)
{
}

using std::isfinite, std::isinf, std::isnan;

template <typename To, typename From> To same_bits(From from)
{
    To to = {};
    std::memcpy(&to, &from, std::min(sizeof to, sizeof from));
    return to;
}

inline float rounded_toward_zero(double value)
{
    return float(same_bits<double>(same_bits<uint64_t>(value) >> 29 << 29));
}

/* Barriers and warp operations. All lanes that have not returned must take part. */

inline void __syncthreads()
{
    fake_wait_for_block(0);
}
inline int __syncthreads_count(int vote)
{
    return fake_wait_for_block(vote != 0);
}
inline int __syncthreads_or(int vote)
{
    return fake_wait_for_block(vote != 0) > 0;
}
inline int __syncthreads_and(int vote)
{
    return fake_wait_for_block(vote == 0) == 0;
}
inline void __syncwarp(unsigned = 0)
{
    fake_exchange_in_warp(0);
}
inline void __threadfence()
{
}

template <typename T> T __shfl_sync(unsigned, T value, int lane, int width = 32)
{
    const uint64_t *values = fake_exchange_in_warp(same_bits<uint64_t>(value));
    return same_bits<T>(values[fake_place.lane / width * width + (lane & (width - 1))]);
}

template <typename T> T __shfl_up_sync(unsigned mask, T value, int by, int width = 32)
{
    const int lane = fake_place.lane % width;
    return __shfl_sync(mask, value, lane < by ? lane : lane - by, width);
}

template <typename T> T __shfl_down_sync(unsigned mask, T value, int by, int width = 32)
{
    const int lane = fake_place.lane % width;
    return __shfl_sync(mask, value, lane + by < width ? lane + by : lane, width);
}

template <typename T> T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32)
{
    return __shfl_sync(mask, value, fake_place.lane ^ bits, width);
}

inline unsigned __ballot_sync(unsigned, int vote)
{
    const uint64_t *votes = fake_exchange_in_warp(vote != 0);
    unsigned ballot = 0;
    for (int lane = 0; lane < 32; lane++)
        ballot |= unsigned(votes[lane]) << lane;
    return ballot;
}

inline unsigned __match_any_sync(unsigned, unsigned value)
{
    const uint64_t *values = fake_exchange_in_warp(value);
    unsigned alike = 0;
    for (int lane = 0; lane < 32; lane++)
        alike |= unsigned(values[lane] == value) << lane;
    return alike;
}

inline int __any_sync(unsigned mask, int vote)
{
    return __ballot_sync(mask, vote) != 0;
}
inline int __all_sync(unsigned mask, int vote)
{
    return __ballot_sync(mask, !vote) == 0;
}

/* Reads 11 bits of each factor, and rounds toward zero, as the tensor cores do. */
inline float4 multiply_add(float4 a, float2 b, float4 c)
{
    /* A lane can be one product ahead of the others, so two sets of factors take turns. */
    static float2 factors[2][3][32];
    static uint8_t turns[32];
    auto &[upper, lower, right] = factors[turns[fake_place.lane] ^= 1];
    upper[fake_place.lane] = {a.x, a.z};
    lower[fake_place.lane] = {a.y, a.w};
    right[fake_place.lane] = b;
    __syncwarp();

    auto cut = [](float value) -> double {
        return same_bits<float>(same_bits<unsigned>(value) & 0xffffe000);
    };
    auto add = [&, right = right](double sum, const float2 *left, int next) {
        const float2 *row = left + fake_place.lane / 4 * 4;
        const float2 *column = right + (fake_place.lane % 4 * 2 + next) * 4;
        for (int pair = 0; pair < 4; pair++)
            sum += cut(row[pair].x) * cut(column[pair].x) + cut(row[pair].y) * cut(column[pair].y);
        return rounded_toward_zero(sum);
    };
    return {add(c.x, upper, 0), add(c.y, upper, 1), add(c.z, lower, 0), add(c.w, lower, 1)};
}

/* Atomics: threads switch only at barriers. */

template <typename T, typename U> T atomicExch(T *address, U value)
{
    const T old = *address;
    *address = T(value);
    return old;
}

template <typename T, typename U> T atomicAdd(T *address, U value)
{
    return atomicExch(address, *address + value);
}
template <typename T, typename U> T atomicOr(T *address, U value)
{
    return atomicExch(address, *address | value);
}
template <typename T, typename U> T atomicMin(T *address, U value)
{
    return atomicExch(address, std::min(*address, T(value)));
}
template <typename T, typename U> T atomicMax(T *address, U value)
{
    return atomicExch(address, std::max(*address, T(value)));
}
template <typename T, typename U, typename V> T atomicCAS(T *address, U expected, V value)
{
    return atomicExch(address, *address == T(expected) ? T(value) : *address);
}

/* Arithmetic. */

template <typename A, typename B> std::common_type_t<A, B> min(A a, B b)
{
    return std::min<std::common_type_t<A, B>>(a, b);
}
template <typename A, typename B> std::common_type_t<A, B> max(A a, B b)
{
    return std::max<std::common_type_t<A, B>>(a, b);
}
template <typename T> T __ldg(const T *address)
{
    return *address;
}

inline float __uint_as_float(unsigned bits)
{
    return same_bits<float>(bits);
}
inline float __int_as_float(int bits)
{
    return same_bits<float>(bits);
}
inline unsigned __float_as_uint(float value)
{
    return same_bits<unsigned>(value);
}
inline int __float_as_int(float value)
{
    return same_bits<int>(value);
}
inline float __saturatef(float value)
{
    return value > 0 ? std::min(value, 1.0f) : 0;
}
inline float __fadd_rz(float a, float b)
{
    return rounded_toward_zero(double(a) + b);
}
inline float __fadd_rn(float a, float b)
{
    return a + b;
}
inline float __fmul_rn(float a, float b)
{
    return a * b;
}
inline float __fdividef(float a, float b)
{
    return a / b;
}
inline float rsqrtf(float value)
{
    return 1 / std::sqrt(value);
}
inline float rnorm3df(float a, float b, float c)
{
    return 1 / std::hypot(a, b, c);
}
inline int __popc(unsigned bits)
{
    return __builtin_popcount(bits);
}
inline int __ffs(int bits)
{
    return __builtin_ffs(bits);
}
inline int __clz(int bits)
{
    return bits ? __builtin_clz(bits) : 32;
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return unsigned((uint64_t(high) << 32 | low) >> shift % 32);
}
inline unsigned __vminu2(unsigned a, unsigned b)
{
    return std::min(a >> 16, b >> 16) << 16 | std::min(a & 0xffff, b & 0xffff);
}
inline unsigned __vmaxu2(unsigned a, unsigned b)
{
    return a ^ b ^ __vminu2(a, b);
}

/* The C library has declared these names for itself. */
#define __powf powf
#define __expf expf

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors)
{
    const uint64_t bytes = uint64_t(high) << 32 | low;
    unsigned result = 0;
    for (int index = 0; index < 4; index++)
        result |= unsigned(bytes >> 8 * (selectors >> 4 * index & 7) & 0xff) << 8 * index;
    return result;
}
