/* Finds the blocks that are most like a group's leader. */
#pragma once

#include "core/stages/groups.h"
#include "cpu_fallback/rows/simd.h"

#define ts_measure_half TS_PER_SET(ts_measure_half)
#define ts_choose_members TS_PER_SET(ts_choose_members)

enum { TS_SEARCH_SIDE = 2 * TS_GROUP_SEARCH, TS_SEARCH_ROWS = TS_SEARCH_SIDE + TS_BLOCK - 1 };

/* The left or right half of each candidate's distance, by its place. A leader's right half is the
 * next one's left. */
typedef struct {
    TsFloats distances[TS_PLACES / TS_LANES];
} TsHalf;

/* `rows` are the guide's brightness, from the highest candidate down. The half starts at x. */
void ts_measure_half(const float *const rows[TS_SEARCH_ROWS], int x, TsHalf *half);

/* The leader comes first. */
void ts_choose_members(const TsHalf *left, const TsHalf *right, int places[TS_GROUP_MEMBERS]);
