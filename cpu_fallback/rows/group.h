/* Four vectors of interleaved samples: as many as fill one vector of bytes. Rows are converted a
 * group at a time, in registers, so that testing what to do costs little beside doing it. */
#pragma once

#include "cpu_fallback/rows/curves.h"

enum { TS_GROUP_VECTORS = 4, TS_GROUP = TS_GROUP_VECTORS * TS_LANES, TS_CACHE_LINE = 64 };

typedef struct {
    TsFloats v[TS_GROUP_VECTORS];
} TsGroup;

/* The stored number that stands for 1. */
static inline float ts_white(TsSample sample)
{
    return sample == TS_U8 ? UINT8_MAX : sample == TS_U16 ? UINT16_MAX : 1;
}

/* Steps through `count` samples, at least TS_GROUP. The last group overlaps the one before. */
static inline ptrdiff_t ts_next_group(ptrdiff_t at, ptrdiff_t count)
{
    return at + 2 * (ptrdiff_t)TS_GROUP <= count || at + TS_GROUP == count ? at + TS_GROUP
                                                                           : count - TS_GROUP;
}

TS_SPECIALISED void ts_group_prefetch(const uint8_t *samples, TsSample sample)
{
    for (int byte = 0; byte < TS_GROUP * ts_sample_bytes(sample); byte += TS_CACHE_LINE)
        __builtin_prefetch(samples + byte);
}

/* Integers are multiplied by `scale`. */
TS_SPECIALISED TsGroup ts_group_load(const void *samples, TsSample sample, float scale)
{
    TsGroup group;
    const uint8_t *from = samples;
    for (int v = 0; v < TS_GROUP_VECTORS;
         v++, from += (ptrdiff_t)TS_LANES * ts_sample_bytes(sample))
        group.v[v] = sample == TS_F32  ? ts_load(from)
                     : sample == TS_U8 ? ts_to_floats(ts_load_u8(from)) * scale
                                       : ts_to_floats(ts_load_u16(from)) * scale;
    return group;
}

/* Leaves alpha alone. `sample` is the type that the values come from or go to. */
TS_SPECIALISED TsGroup ts_group_transfer(TsGroup group, TsTransfer transfer, TsSample sample,
                                         int channels)
{
    if (transfer == TS_TRANSFER_NONE)
        return group;
    TsGroup curved;
    if (transfer == TS_TRANSFER_TO_LINEAR) {
#pragma GCC unroll 4
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            curved.v[v] = sample == TS_F32 ? ts_srgb_to_linear(group.v[v])
                                           : ts_srgb_to_linear_clipped(group.v[v]);
    } else {
#pragma GCC unroll 4
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            curved.v[v] = sample == TS_F32 ? ts_linear_to_srgb(group.v[v])
                                           : ts_linear_to_srgb_clipped(group.v[v]);
    }
    if (ts_has_alpha(channels))
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            curved.v[v] = ts_select(ts_alpha_lanes(channels), group.v[v], curved.v[v]);
    return curved;
}

/* Rounded half up and clipped; NaN gives 0. Some of the clipping is left to the packing. */
static inline TsInts ts_round_codes(TsFloats values, float scale, float white)
{
    TsFloats codes = ts_lesser(ts_splat(white), values * scale + 0.5f);
#if TS_VECTOR_BYTES > 16
    return (TsInts)TS_X86(cvttps_epi32)(codes);
#else
    return ts_truncate(ts_greater(codes, ts_splat(0)));
#endif
}

/* The packing instructions work within each 16 bytes, so a permutation follows them. */
#define TS_UNPACKED_BYTES(lane) ((lane) % (TS_LANES / 4) * 4 + (lane) / (TS_LANES / 4))
#define TS_UNPACKED_WORDS(lane)                                                                    \
    ((lane) % (TS_LANES / 2) / 2 * 4 + (lane) / (TS_LANES / 2) * 2 + (lane) % 2)
#define TS_EVEN_PAIR(lane) 4 * (lane), 4 * (lane) + 2

static inline TsFloats ts_pack_words(TsInts low, TsInts high)
{
#if TS_VECTOR_BYTES > 16
    TsFloats packed = (TsFloats)TS_X86(packus_epi32)((TsLongs)low, (TsLongs)high);
    return __builtin_shufflevector(packed, packed, TS_EACH_LANE(TS_UNPACKED_WORDS));
#else
    return (TsFloats)__builtin_shufflevector((TsWords)low, (TsWords)high,
                                             TS_EACH_LANE(TS_EVEN_PAIR));
#endif
}

static inline TsFloats ts_pack_bytes(const TsInts *codes)
{
#ifdef TS_X86
    TsLongs low = TS_X86(packs_epi32)((TsLongs)codes[0], (TsLongs)codes[1]);
    TsLongs high = TS_X86(packs_epi32)((TsLongs)codes[2], (TsLongs)codes[3]);
    TsFloats packed = (TsFloats)TS_X86(packus_epi16)(low, high);
    return __builtin_shufflevector(packed, packed, TS_EACH_LANE(TS_UNPACKED_BYTES));
#else
    TsBytes bytes;
    for (int i = 0; i < TS_GROUP; i++)
        bytes[i] = (uint8_t)codes[i / TS_LANES][i % TS_LANES];
    return (TsFloats)bytes;
#endif
}

/* Integers are `scale` times the values. */
TS_SPECIALISED void ts_group_store(void *samples, TsSample sample, float scale, TsGroup group)
{
    uint8_t *to = samples;
    if (sample == TS_F32) {
        for (ptrdiff_t v = 0; v < TS_GROUP_VECTORS; v++)
            ts_store(to + v * TS_VECTOR_BYTES, group.v[v]);
        return;
    }
    TsInts codes[TS_GROUP_VECTORS];
    for (int v = 0; v < TS_GROUP_VECTORS; v++)
        codes[v] = ts_round_codes(group.v[v], scale, ts_white(sample));
    if (sample == TS_U8) {
        ts_store(to, ts_pack_bytes(codes));
    } else {
        ts_store(to, ts_pack_words(codes[0], codes[1]));
        ts_store(to + TS_VECTOR_BYTES, ts_pack_words(codes[2], codes[3]));
    }
}
