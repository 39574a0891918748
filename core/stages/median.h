/* What TS_STAGE_MEDIAN means, for host and device alike: its window, which samples count, and how
 * they are ordered. docs/methods/median.md describes the methods that build on this. */
#pragma once

#include <math.h>

#include "core/store.h"

enum { TS_MAX_MEDIAN_RADIUS = 500, TS_PERCENTILE_BITS = 32 };

/* A percentile of each channel in a square or circle. */
typedef struct {
    int64_t percentile; /* fixed-point, and rounded up, so that a rank's exact half still is one */
    int radius;
    bool circle;
    /* If not 0, a sample stays that is no further from the result, after `measure`. Hidden colour
     * stays only if its alpha does. */
    double threshold;
    TsTransfer measure;
} TsMedian;

/* Histograms count codes: an 8-bit sample itself, or the 256th of its patch's sorted samples in
 * which a deeper one lies. One more code marks the samples that do not count. */
enum { TS_MEDIAN_CODES = 256, TS_MEDIAN_UNCOUNTED = TS_MEDIAN_CODES };

enum { TS_MAX_NETWORK_RADIUS = 3 };

/* Whether core/stages/median_network.h serves, where every sample counts. */
TS_INLINE bool ts_median_has_network(TsMedian median)
{
    return median.radius >= 1 && median.radius <= TS_MAX_NETWORK_RADIUS && !median.circle &&
           median.percentile == 50LL << TS_PERCENTILE_BITS;
}

/* The most outputs along a side of a patch. Larger patches spend less on their halo; smaller ones
 * stay in cache, and have fewer deep samples to each code. */
TS_INLINE int ts_median_patch_side(TsMedian median, TsSample sample)
{
    int side = sample == TS_U8 ? ts_max(256, 4 * median.radius) : ts_max(96, 5 * median.radius / 2);
    return ts_min(side, 1024);
}

/* The largest dx^2 + dy^2 in the circle. */
TS_INLINE int ts_median_circle_bound(int radius)
{
    return radius * (radius + 1);
}

/* How far the window reaches along one axis, `across` pixels from its centre along the other. */
TS_INLINE int ts_median_extent(TsMedian median, int across)
{
    if (!median.circle)
        return median.radius;
    return (int)sqrtf((float)(ts_median_circle_bound(median.radius) - across * across));
}

TS_INLINE int ts_median_area(TsMedian median)
{
    int area = 0;
    for (int across = -median.radius; across <= median.radius; across++)
        area += 2 * ts_median_extent(median, across) + 1;
    return area;
}

/* Dividing last keeps the halves of a whole percentile exact. */
TS_INLINE int ts_median_rank(TsMedian median, int count)
{
    return ((int)(median.percentile * (count - 1) >> TS_PERCENTILE_BITS) + 50) / 100;
}

/* A float's bits as an integer that is ordered like the float, and back again. */
TS_INLINE int32_t ts_median_order_float(int32_t bits)
{
    return bits < 0 ? bits ^ INT32_MAX : bits;
}

TS_INLINE uint64_t ts_sample_bits(const uint8_t *pixel, TsSample sample, int channel)
{
    const uint8_t *at = pixel + (ptrdiff_t)channel * ts_sample_bytes(sample);
    switch (ts_sample_bytes(sample)) {
    case 1:
        return *at;
    case 2:
        return *(const uint16_t *)at;
    case 4:
        return *(const uint32_t *)at;
    default:
        return *(const uint64_t *)at;
    }
}

TS_INLINE void ts_set_sample_bits(uint8_t *pixel, TsSample sample, int channel, uint64_t bits)
{
    uint8_t *at = pixel + (ptrdiff_t)channel * ts_sample_bytes(sample);
    switch (ts_sample_bytes(sample)) {
    case 1:
        *at = (uint8_t)bits;
        break;
    case 2:
        *(uint16_t *)at = (uint16_t)bits;
        break;
    case 4:
        *(uint32_t *)at = (uint32_t)bits;
        break;
    default:
        *(uint64_t *)at = bits;
    }
}

/* Floats are only ever handled as bits, which no flushing of denormals can touch. */
TS_INLINE uint64_t ts_sign_bit(TsSample sample)
{
    return sample == TS_F32 ? 1ULL << 31 : sample == TS_F64 ? 1ULL << 63 : 0;
}

TS_INLINE bool ts_bits_are_nan(uint64_t bits, TsSample sample)
{
    uint64_t infinity = sample == TS_F32 ? 0xffULL << 23 : 0x7ffULL << 52;
    return (bits & ~ts_sign_bit(sample)) > infinity;
}

/* Whether this is the colour of a fully transparent pixel. */
TS_INLINE bool ts_median_hidden(const uint8_t *pixel, TsFormat format, int channel)
{
    int alpha = format.channels - 1;
    return ts_has_alpha(format.channels) && channel != alpha &&
           (ts_sample_bits(pixel, format.sample, alpha) & ~ts_sign_bit(format.sample)) == 0;
}

TS_INLINE bool ts_median_counts(const uint8_t *pixel, TsFormat format, int channel)
{
    return !ts_median_hidden(pixel, format, channel) &&
           !ts_bits_are_nan(ts_sample_bits(pixel, format.sample, channel), format.sample);
}

/* An unsigned integer, as wide as the sample, that is ordered like it. */
TS_INLINE uint64_t ts_median_key(const uint8_t *pixel, TsSample sample, int channel)
{
    uint64_t bits = ts_sample_bits(pixel, sample, channel), sign = ts_sign_bit(sample);
    return bits ^ sign ^ (bits & sign ? sign - 1 : 0);
}

/* The result where nothing in the window counts: 0 under transparency, else the centre's NaN. */
TS_INLINE uint64_t ts_median_of_nothing(const uint8_t *centre, TsFormat format, int channel)
{
    return ts_median_hidden(centre, format, channel)
               ? 0
               : ts_sample_bits(centre, format.sample, channel);
}
