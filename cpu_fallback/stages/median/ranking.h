/* For samples deeper than 8 bits: fills in a patch's codes. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_sort TS_PER_SET(ts_median_sort)

enum { TS_RANKING_CHUNK = 32 };

/* The places in the input of the samples that count, in rising order. Each code has `per_code` of
 * them, in whole chunks. */
typedef struct {
    int16_t *x, *y;
    int per_code;
} TsRanking;

TsStatus ts_median_sort(const TsPatch *patch, TsRanking *ranking);
