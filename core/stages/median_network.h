/* A selection network that slides a small square window down, two rows at a step.
 *
 * Each row of the window is sorted once and each pair of rows merged once, for all the windows that
 * hold them, and two windows share the merging of all rows but their outer ones. With a constant
 * radius the loops unroll into straight code, from which the compiler drops every comparison that
 * cannot reach the median.
 *
 * The includer defines Lanes, which holds samples of many windows, and lanes_min and lanes_max.
 */
#pragma once

#include "core/stages/median.h"

#ifdef __CUDACC__
#define TS_NETWORK static __device__ __forceinline__
#define TS_UNROLLED _Pragma("unroll")
#else
#define TS_NETWORK static inline __attribute__((always_inline))
#define TS_UNROLLED _Pragma("GCC unroll 64")
#endif

enum { TS_MAX_NETWORK_SIDE = 2 * TS_MAX_NETWORK_RADIUS + 1, TS_NETWORK_MERGE_LEVELS = 5 };

/* Sorted runs, the oldest first. */
typedef struct {
    Lanes tops[TS_MAX_NETWORK_RADIUS + 1][TS_MAX_NETWORK_SIDE]; /* each step's upper row */
    Lanes pairs[TS_MAX_NETWORK_RADIUS][2 * TS_MAX_NETWORK_SIDE];
    Lanes bottom[TS_MAX_NETWORK_SIDE];
} TsNetwork;

TS_NETWORK void ts_network_copy(Lanes *to, const Lanes *from, int count)
{
    TS_UNROLLED
    for (int index = 0; index < count; index++)
        to[index] = from[index];
}

/* Batcher's odd-even merge of two adjacent sorted runs. Counting from the seam between them makes
 * it hold for any lengths, as if infinities padded the outer ends. */
TS_NETWORK void ts_network_merge(Lanes *runs, int first, int second, TsSample sample)
{
    TS_UNROLLED
    for (int level = TS_NETWORK_MERGE_LEVELS; level >= 0; level--) {
        int gap = 1 << level;
        TS_UNROLLED
        for (int low = 0; low < first + second; low++)
            if (((low - first) & gap) && low + gap < first + second) {
                Lanes smaller = lanes_min(runs[low], runs[low + gap], sample);
                runs[low + gap] = lanes_max(runs[low], runs[low + gap], sample);
                runs[low] = smaller;
            }
    }
}

TS_NETWORK void ts_network_sort_row(Lanes *row, int radius, TsSample sample)
{
    TS_UNROLLED
    for (int pair = 0; pair < radius; pair++)
        ts_network_merge(&row[(ptrdiff_t)2 * pair], 1, 1, sample);
    if (radius >= 2)
        ts_network_merge(row, 2, 2, sample);
    if (radius != 2)
        ts_network_merge(&row[2 * radius - 2], 2, 1, sample);
    if (radius >= 2)
        ts_network_merge(row, 4, 2 * radius - 3, sample);
}

/* Moves down by two rows of 2 radius + 1 samples each, which it sorts in place. */
TS_NETWORK void ts_network_push(TsNetwork *network, Lanes *upper, Lanes *lower, int radius,
                                TsSample sample)
{
    int side = 2 * radius + 1;
    TS_UNROLLED
    for (int age = 0; age < radius; age++) {
        ts_network_copy(network->tops[age], network->tops[age + 1], side);
        if (age > 0)
            ts_network_copy(network->pairs[age - 1], network->pairs[age], 2 * side);
    }
    Lanes *pair = network->pairs[radius - 1];
    ts_network_sort_row(upper, radius, sample);
    ts_network_copy(network->tops[radius], upper, side);
    ts_network_copy(pair, network->bottom, side);
    ts_network_copy(pair + side, upper, side);
    ts_network_merge(pair, side, side, sample);
    ts_network_sort_row(lower, radius, sample);
    ts_network_copy(network->bottom, lower, side);
}

/* The median of a window, from its outer row and its other rows, both sorted. */
TS_NETWORK Lanes ts_network_median(const Lanes *inner, const Lanes *row, int side, TsSample sample)
{
    int middle = side * side / 2;
    Lanes median = inner[middle];
    TS_UNROLLED
    for (int index = 0; index < side; index++)
        median =
            lanes_min(median, lanes_max(inner[middle - 1 - index], row[index], sample), sample);
    return median;
}

/* Sorts the rows that the two windows share, after radius + 1 steps or more. */
TS_NETWORK void ts_network_merge_inner(const TsNetwork *network, Lanes *inner, int radius,
                                       TsSample sample)
{
    int side = 2 * radius + 1;
    TS_UNROLLED
    for (int pair = 0; pair < radius; pair++) {
        int merged = 2 * side * pair;
        ts_network_copy(inner + merged, network->pairs[pair], 2 * side);
        ts_network_merge(inner, merged, 2 * side, sample);
    }
}

/* The medians of the two windows that end at the last two rows. */
TS_NETWORK void ts_network_select(const TsNetwork *network, Lanes medians[2], int radius,
                                  TsSample sample)
{
    int side = 2 * radius + 1;
    Lanes inner[(TS_MAX_NETWORK_SIDE - 1) * TS_MAX_NETWORK_SIDE];
    ts_network_merge_inner(network, inner, radius, sample);
    medians[0] = ts_network_median(inner, network->tops[0], side, sample);
    medians[1] = ts_network_median(inner, network->bottom, side, sample);
}
