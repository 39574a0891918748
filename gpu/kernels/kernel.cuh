/* How kernels are declared. The tests compile the same files for the CPU, with their own version.
 */
#pragma once

#ifdef TS_LIST_KERNELS
#define TS_KERNEL(name, ...) listed_kernel name
#elif defined __CUDACC__

/* Pascal cards do not know this promise. Their compiler sees for itself that nothing is written. */
#if __CUDA_ARCH__ >= 700
#define TS_STAYS_CONSTANT __grid_constant__
#else
#define TS_STAYS_CONSTANT
#endif

/* A kernel takes one struct, named `arguments`, which stays in constant memory. Then come the most
 * threads of a block and, optionally, how many blocks must fit a multiprocessor's registers. */
#define TS_KERNEL(name, Arguments, ...)                                                            \
    static_assert(sizeof(Arguments) <= 4096, "drivers before 530 take no more");                   \
    extern "C" __global__ void __launch_bounds__(__VA_ARGS__)                                      \
        name(const TS_STAYS_CONSTANT Arguments arguments)

template <typename T> __device__ T *dynamic_shared()
{
    extern __shared__ uint4 shared_words[];
    return reinterpret_cast<T *>(shared_words);
}

/* For a positive, normal base. Unlike __powf, it spends nothing on denormals. */
__device__ inline float quick_power(float base, float exponent)
{
    float logarithm, power;
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(logarithm) : "f"(base));
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(logarithm * exponent));
    return power;
}

/* Likewise. */
__device__ inline float quick_reciprocal(float value)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}

__device__ inline void prefetch(const void *address)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

/* A warp's 16x8 `a` times its 8x8 `b`, plus its 16x8 `c`, on the tensor cores. Lane 4 g + t has
 *   of a, row g:    x and z at inner indices 2 t and 2 t + 1; y and w likewise of row g + 8;
 *   of b, column g: x and y at those inner indices;
 *   of c, row g:    x and y in columns 2 t and 2 t + 1; z and w likewise of row g + 8. */
__device__ inline float4 multiply_add(float4 a, float2 b, float4 c)
{
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c.x), "+f"(c.y), "+f"(c.z), "+f"(c.w)
        : "r"(__float_as_uint(a.x)), "r"(__float_as_uint(a.y)), "r"(__float_as_uint(a.z)),
          "r"(__float_as_uint(a.w)), "r"(__float_as_uint(b.x)), "r"(__float_as_uint(b.y)));
#else
    __trap();
#endif
    return c;
}

#endif

#include "gpu/kernels/arguments.h"

constexpr unsigned whole_warp = 0xffffffff;
