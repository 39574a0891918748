/* Measuring a layer's noise, and removing it. Colours here are planes without alpha. */
#pragma once

#include "core/graph.h"

/* TS_STAGE_KNOWN. A negative margin is cut off. */
TsPlane ts_with_margin(TsPlane plane, TsKnown known);

/* The same without a margin, or the layer itself if every pixel must be known. */
TsPlane ts_known(TsPlane layer);

/* The colour of ts_known's plane, with the unknown pixels filled in from those around them. */
TsPlane ts_filled(TsPlane known);

/* The TsNoise of ts_known's plane. */
TsPlane ts_noise_of(TsPlane known, TsNoiseFit fit);

/* Each removes the assumed noise from a colour. A guide is an estimate of the result. */
TsPlane ts_thresholded(TsPlane colour, TsPlane noise, TsAssumedNoise assumed);
TsPlane ts_wiener(TsPlane colour, TsPlane guide, TsPlane noise, TsAssumedNoise assumed);
TsPlane ts_grouped(TsPlane colour, TsPlane guide, TsPlane noise, TsAssumedNoise assumed);

enum { TS_POWER_SIDE = 32 };

/* A power spectrum that is even along both axes. Index i is (i + 1/2) / TS_POWER_SIDE of the
 * highest frequency. */
typedef struct {
    float at[TS_POWER_SIDE][TS_POWER_SIDE];
} TsPower;

/* What each frequency of a block holds of such noise. */
void ts_block_response(const TsPower *power, float response[TS_FREQUENCIES]);
