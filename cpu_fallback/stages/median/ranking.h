/* Fills in a patch's codes from the order of its samples. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_sort TS_PER_SET(ts_median_sort)

enum { TS_RANKING_CHUNK = 32 };

/* The places in the input of the samples that count, in rising order. Each code has `per_code` of
 * them, in whole chunks. */
typedef struct {
    int16_t *x, *y;
    int count, per_code;
} TsRanking;

/* Uses no more than `codes`; that number itself marks the samples that do not count. */
TsStatus ts_median_sort(const TsPatch *patch, int codes, TsRanking *ranking);
