/* The squares of a mosaic that may tell something of its noise, and their spectra. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_cells_measure TS_PER_SET(ts_cells_measure)

enum {
    TS_CELL = 16,
    TS_MOST_CELLS = TS_MOST_NOISE_SITES * TS_MOST_NOISE_SITES * TS_NOISE_SITE * TS_NOISE_SITE /
                    (TS_CELL * TS_CELL),
};

typedef struct {
    float brightness;
    float energies[3][TS_FREQUENCIES]; /* the means over its blocks */
} TsCell;

typedef struct {
    TsCell *at; /* from dark to bright, in the worker's arena */
    int count, channels;
} TsCells;

/* False if there is no memory. A drawing gets no cells at all. */
bool ts_cells_measure(TsCells *cells, TsWorker *worker, const TsView *mosaic);

/* How many half waves a frequency has across its block. */
static inline float ts_frequency_radius(int frequency)
{
    int u = frequency % TS_BLOCK, v = frequency / TS_BLOCK;
    return sqrtf((float)(u * u + v * v));
}

/* The mean of a spectrum from one radius to under another. */
static inline float ts_band_mean(const float *spectrum, float from, float to)
{
    float sum = 0, count = 0;
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float radius = ts_frequency_radius(frequency), within = radius >= from && radius < to;
        sum += within * spectrum[frequency];
        count += within;
    }
    return sum / count;
}

/* The bands: the low ends at the middle one's start, and so on. */
#define TS_LOW_BAND 1.2f
#define TS_MIDDLE_BAND 3.0f
#define TS_HIGH_BAND 5.1f
