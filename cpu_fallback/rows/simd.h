/* Vectors of the native width, for the files that are compiled once for each instruction set.
 *
 * C's operators work on them lane by lane, and a comparison gives a TsInts of 0 and -1. Intrinsics
 * stand only where the compiler does not find the one instruction by itself.
 */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

/* Gives a symbol this set's suffix. A header says `#define name TS_PER_SET(name)`. */
#define TS_PER_SET(name) TS_JOIN_EXPANDED(name, TS_SET)
#define TS_JOIN_EXPANDED(name, set) TS_JOIN(name, set)
#define TS_JOIN(name, set) name##_##set

/* For a function that must be compiled anew for each caller's constant arguments. */
#define TS_SPECIALISED static inline __attribute__((always_inline))

/* TS_EACH_LANE(f) is f(0), f(1), ...: the constant indices that __builtin_shufflevector needs.
 * TS_X86(name) is the intrinsic of this width. */
#define TS_FOUR_LANES(f, first) f((first)), f((first) + 1), f((first) + 2), f((first) + 3)
#if defined __AVX512F__
#define TS_SET_NAME "AVX-512"
#define TS_VECTOR_BYTES 64
#define TS_X86(name) _mm512_##name
#define TS_EACH_LANE(f)                                                                            \
    TS_FOUR_LANES(f, 0), TS_FOUR_LANES(f, 4), TS_FOUR_LANES(f, 8), TS_FOUR_LANES(f, 12)
#elif defined __AVX2__
#define TS_SET_NAME "AVX2"
#define TS_VECTOR_BYTES 32
#define TS_X86(name) _mm256_##name
#define TS_EACH_LANE(f) TS_FOUR_LANES(f, 0), TS_FOUR_LANES(f, 4)
#else
#define TS_SET_NAME "baseline"
#define TS_VECTOR_BYTES 16
#define TS_EACH_LANE(f) TS_FOUR_LANES(f, 0)
#ifdef __x86_64__
#define TS_X86(name) _mm_##name
#endif
#endif

enum { TS_LANES = TS_VECTOR_BYTES / 4 };

typedef float TsFloats __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef int32_t TsInts __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef uint32_t TsUints __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef long long TsLongs __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef int16_t TsShorts __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef uint16_t TsWords __attribute__((vector_size(TS_VECTOR_BYTES)));
typedef uint8_t TsBytes __attribute__((vector_size(TS_VECTOR_BYTES)));

/* No load or store needs alignment. */
static inline TsFloats ts_load(const void *from)
{
    TsFloats vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

/* For a vector with several uses, each of which the compiler might give a load of its own. */
static inline TsFloats ts_load_once(const void *from)
{
    TsFloats vector = ts_load(from);
#ifdef __x86_64__
    __asm__("" : "+v"(vector));
#endif
    return vector;
}

static inline void ts_store(void *to, TsFloats vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* Writes no more than `bytes`. */
static inline void ts_store_some(void *to, TsFloats vector, ptrdiff_t bytes)
{
    if (__builtin_expect(bytes >= TS_VECTOR_BYTES, true)) {
        ts_store(to, vector);
    } else {
        TsFloats in_memory = vector;
        memcpy(to, &in_memory, bytes);
    }
}

/* Past the caches, which saves reading the line first. `to` is a multiple of 16. */
static inline void ts_stream(void *to, TsFloats vector)
{
#ifdef __x86_64__
    __m128 parts[TS_LANES / 4];
    memcpy(parts, &vector, sizeof vector);
    for (ptrdiff_t part = 0; part < TS_LANES / 4; part++)
        _mm_stream_ps((float *)to + 4 * part, parts[part]);
#else
    ts_store(to, vector);
#endif
}

static inline TsFloats ts_splat(float value)
{
    return value - (TsFloats){0};
}

/* sum + weight values, rounded alike everywhere: the compiler fuses them only where it likes. */
static inline TsFloats ts_add_product(TsFloats sum, float weight, TsFloats values)
{
#ifdef __FMA__
    return TS_X86(fmadd_ps)(ts_splat(weight), values, sum);
#elif defined __aarch64__
    return vfmaq_n_f32(sum, values, weight);
#else
    return sum + weight * values;
#endif
}

static inline TsFloats ts_to_floats(TsInts values)
{
    return __builtin_convertvector(values, TsFloats);
}

static inline TsInts ts_truncate(TsFloats values)
{
    return __builtin_convertvector(values, TsInts);
}

static inline TsFloats ts_select(TsInts mask, TsFloats yes, TsFloats no)
{
#if TS_VECTOR_BYTES == 32
    return _mm256_blendv_ps(no, yes, (TsFloats)mask);
#else
    return (TsFloats)((mask & (TsInts)yes) | (~mask & (TsInts)no));
#endif
}

/* 0 outside the mask. */
static inline TsFloats ts_keep(TsInts mask, TsFloats values)
{
    return (TsFloats)(mask & (TsInts)values);
}

static inline TsFloats ts_abs(TsFloats values)
{
    return (TsFloats)((TsInts)values & INT32_MAX);
}

/* Both give `b` where either is NaN. */
static inline TsFloats ts_lesser(TsFloats a, TsFloats b)
{
#ifdef TS_X86
    return TS_X86(min_ps)(a, b);
#else
    return ts_select(a < b, a, b);
#endif
}

static inline TsFloats ts_greater(TsFloats a, TsFloats b)
{
#ifdef TS_X86
    return TS_X86(max_ps)(a, b);
#else
    return ts_select(a > b, a, b);
#endif
}

static inline TsFloats ts_sqrt(TsFloats values)
{
#ifdef TS_X86
    return TS_X86(sqrt_ps)(values);
#else
    for (int lane = 0; lane < TS_LANES; lane++)
        values[lane] = sqrtf(values[lane]);
    return values;
#endif
}

/* A bit for each lane of the mask, from the lowest. */
static inline unsigned ts_lane_bits(TsInts mask)
{
#if TS_VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined TS_X86
    return TS_X86(movemask_ps)((TsFloats)mask);
#else
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

/* The top bit of each byte, from the lowest. */
static inline uint64_t ts_byte_bits(TsBytes bytes)
{
#if TS_VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)bytes);
#elif TS_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#elif defined TS_X86
    return (uint32_t)_mm_movemask_epi8((__m128i)bytes);
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < TS_VECTOR_BYTES; lane++)
        bits |= (uint64_t)(bytes[lane] >> 7) << lane;
    return bits;
#endif
}

static inline bool ts_any(TsInts mask)
{
    return ts_lane_bits(mask) != 0;
}

/* coefficients[0] + coefficients[1] x + ... */
TS_SPECIALISED TsFloats ts_polynomial(TsFloats x, const float *coefficients, int degree)
{
    TsFloats sum = ts_splat(coefficients[degree]);
#pragma GCC unroll 16
    for (int power = degree - 1; power >= 0; power--)
        sum = sum * x + coefficients[power];
    return sum;
}

/* TS_LANES samples, widened. */
static inline TsInts ts_load_u8(const void *from)
{
#if TS_VECTOR_BYTES == 64
    return (TsInts)_mm512_cvtepu8_epi32(_mm_loadu_si128(from));
#elif TS_VECTOR_BYTES == 32
    return (TsInts)_mm256_cvtepu8_epi32(_mm_loadl_epi64(from));
#elif defined TS_X86
    __m128i zero = _mm_setzero_si128();
    return (TsInts)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_loadu_si32(from), zero), zero);
#else
    const uint8_t *samples = from;
    return (TsInts){samples[0], samples[1], samples[2], samples[3]};
#endif
}

static inline TsInts ts_load_u16(const void *from)
{
#if TS_VECTOR_BYTES == 64
    return (TsInts)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
#elif TS_VECTOR_BYTES == 32
    return (TsInts)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
#elif defined TS_X86
    return (TsInts)_mm_unpacklo_epi16(_mm_loadl_epi64(from), _mm_setzero_si128());
#else
    const uint16_t *samples = from;
    return (TsInts){samples[0], samples[1], samples[2], samples[3]};
#endif
}

#define TS_LANE_INDEX(lane) (lane)

/* For interleaved pixels of 2 or 4 channels: which lanes hold alpha. */
static inline TsInts ts_alpha_lanes(int channels)
{
    return ((TsInts){TS_EACH_LANE(TS_LANE_INDEX)} & (channels - 1)) == channels - 1;
}

/* Each pixel's alpha, in all of that pixel's lanes. */
static inline TsFloats ts_spread_alpha(TsFloats pixels, int channels)
{
#if TS_VECTOR_BYTES > 16
    TsInts alphas = (TsInts){TS_EACH_LANE(TS_LANE_INDEX)} | (channels - 1);
    return TS_X86(permutevar_ps)(pixels, (TsLongs)alphas);
#else
    return channels == 2 ? __builtin_shufflevector(pixels, pixels, 1, 1, 3, 3)
                         : __builtin_shufflevector(pixels, pixels, 3, 3, 3, 3);
#endif
}
