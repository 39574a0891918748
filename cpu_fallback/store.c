#include "cpu_fallback/rows.h"

enum { GROUP = 4 * TS_LANES };

/* Rounded half up and clipped; NaN gives 0. */
static inline TsInts rounded(const float *values, float scale, float top)
{
    TsFloats codes = ts_lesser(ts_splat(top), ts_load(values) * scale + 0.5f);
#if TS_VECTOR_BYTES > 16
    return ts_truncate(codes); /* NaN comes out negative, and packing clips that */
#else
    return ts_truncate(ts_greater(codes, ts_splat(0)));
#endif
}

/* The wide packing instructions work within each 16 bytes, so a permutation follows them. */
#define TS_UNPACKED_BYTES(lane) ((lane) % (TS_LANES / 4) * 4 + (lane) / (TS_LANES / 4))
#define TS_UNPACKED_WORDS(lane)                                                                    \
    ((lane) % (TS_LANES / 2) / 2 * 4 + (lane) / (TS_LANES / 2) * 2 + (lane) % 2)
#define TS_EVEN_PAIR(lane) 4 * (lane), 4 * (lane) + 2

#ifdef TS_X86
typedef long long Packed __attribute__((vector_size(TS_VECTOR_BYTES)));
#endif

static inline TsFloats pack_words(TsInts low, TsInts high)
{
#if TS_VECTOR_BYTES > 16
    TsFloats packed = (TsFloats)TS_X86(packus_epi32)((Packed)low, (Packed)high);
    return __builtin_shufflevector(packed, packed, TS_EACH_LANE(TS_UNPACKED_WORDS));
#else
    return (TsFloats)__builtin_shufflevector((TsWords)low, (TsWords)high,
                                             TS_EACH_LANE(TS_EVEN_PAIR));
#endif
}

static inline TsFloats pack_bytes(const TsInts *codes)
{
#ifdef TS_X86
    TsFloats packed =
        (TsFloats)TS_X86(packus_epi16)(TS_X86(packs_epi32)((Packed)codes[0], (Packed)codes[1]),
                                       TS_X86(packs_epi32)((Packed)codes[2], (Packed)codes[3]));
    return __builtin_shufflevector(packed, packed, TS_EACH_LANE(TS_UNPACKED_BYTES));
#else
    TsBytes bytes;
    for (int i = 0; i < GROUP; i++)
        bytes[i] = (uint8_t)codes[i / TS_LANES][i % TS_LANES];
    return (TsFloats)bytes;
#endif
}

TS_SPECIALISED void store_group(const float *values, float scale, TsSample sample, uint8_t *out)
{
    TsInts codes[4];
    for (ptrdiff_t v = 0; v < 4; v++)
        codes[v] = rounded(values + v * TS_LANES, scale, sample == TS_U8 ? UINT8_MAX : UINT16_MAX);
    if (sample == TS_U8) {
        ts_store(out, pack_bytes(codes));
    } else {
        ts_store(out, pack_words(codes[0], codes[1]));
        ts_store(out + TS_VECTOR_BYTES, pack_words(codes[2], codes[3]));
    }
}

TS_SPECIALISED void store_groups(const float *values, float scale, TsSample sample, int count,
                                 uint8_t *out)
{
    ptrdiff_t bytes = ts_sample_bytes(sample), done = 0;
    for (; done + GROUP <= count; done += GROUP)
        store_group(values + done, scale, sample, out + done * bytes);
    if (done == count)
        return;
    float last_values[GROUP] = {0};
    uint8_t last_codes[GROUP * sizeof(uint16_t)];
    memcpy(last_values, values + done, (count - done) * sizeof *values);
    store_group(last_values, scale, sample, last_codes);
    memcpy(out + done * bytes, last_codes, (count - done) * bytes);
}

void ts_store_codes(const float *values, float scale, TsSample sample, int count, void *out)
{
    if (sample == TS_U8)
        store_groups(values, scale, TS_U8, count, out);
    else
        store_groups(values, scale, TS_U16, count, out);
}
