#include "cpu_fallback/stages/groups/members.h"

enum {
    VECTORS = TS_PLACES / TS_LANES,
    VECTORS_ACROSS = TS_SEARCH_SIDE / TS_LANES,
    ROWS_AT_ONCE = 8, /* of candidates, which share what is loaded */
    FOLLOWERS = TS_GROUP_MEMBERS - 1,
};

static void measure_candidates(const float *const *rows, int x,
                               float leader[TS_GROUP_STEP][TS_BLOCK], TsFloats *distances)
{
    TsFloats sums[ROWS_AT_ONCE] = {0};
#pragma GCC unroll 1
    for (int column = 0; column < TS_GROUP_STEP; column++) {
#pragma GCC unroll 16
        for (int row = 0; row < ROWS_AT_ONCE + TS_BLOCK - 1; row++) {
            TsFloats pixels = ts_load_once(rows[row] + x + column);
#pragma GCC unroll 8
            for (int top = 0; top < ROWS_AT_ONCE; top++) {
                if (top > row || row - top >= TS_BLOCK)
                    continue;
                TsFloats difference = pixels - leader[column][row - top];
                sums[top] += difference * difference;
            }
        }
    }
    for (ptrdiff_t top = 0; top < ROWS_AT_ONCE; top++)
        distances[top * VECTORS_ACROSS] = sums[top];
}

void ts_measure_half(const float *const rows[TS_SEARCH_ROWS], int x, TsHalf *half)
{
    float leader[TS_GROUP_STEP][TS_BLOCK];
    for (int row = 0; row < TS_BLOCK; row++)
        for (int column = 0; column < TS_GROUP_STEP; column++)
            leader[column][row] = rows[TS_GROUP_SEARCH + row][x + column];
    for (ptrdiff_t top = 0; top < TS_SEARCH_SIDE; top += ROWS_AT_ONCE)
        for (int across = 0; across < VECTORS_ACROSS; across++)
            measure_candidates(rows + top, x - TS_GROUP_SEARCH + across * TS_LANES, leader,
                               half->distances + top * VECTORS_ACROSS + across);
}

static TsInts lesser(TsInts a, TsInts b)
{
    return (TsInts)ts_select(a < b, (TsFloats)a, (TsFloats)b);
}

static int count_up_to(const TsInts *keys, int limit)
{
    int count = 0;
    for (int v = 0; v < VECTORS; v++)
        count += __builtin_popcount(ts_lane_bits(keys[v] <= limit));
    return count;
}

/* A key that just the followers do not exceed. Each column of candidates has one that is no greater
 * than the greatest of the columns' least, which is where the bisection starts. */
static int find_limit(const TsInts *keys)
{
    int low = INT32_MAX, high = 0;
    for (int across = 0; across < VECTORS_ACROSS; across++) {
        TsInts least = keys[across];
        for (int v = across; v < VECTORS; v += VECTORS_ACROSS)
            least = lesser(least, keys[v]);
        for (int lane = 0; lane < TS_LANES; lane++) {
            low = ts_min(low, least[lane]);
            high = ts_max(high, least[lane]);
        }
    }
    for (;;) {
        int middle = low + (high - low) / 2, count = count_up_to(keys, middle);
        if (count == FOLLOWERS)
            return middle;
        low = count < FOLLOWERS ? middle + 1 : low;
        high = count > FOLLOWERS ? middle - 1 : high;
    }
}

void ts_choose_members(const TsHalf *left, const TsHalf *right, int places[TS_GROUP_MEMBERS])
{
    TsInts keys[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        TsInts bits =
            (TsInts)(left->distances[v] + right->distances[v]) & (INT32_MAX - (TS_PLACES - 1));
        keys[v] = bits | ((bits == 0) & TS_PLACES) |
                  ((TsInts){TS_EACH_LANE(TS_LANE_INDEX)} + v * TS_LANES);
    }
    int own = *places++ = ts_group_place(0, 0);
    keys[own / TS_LANES][own % TS_LANES] = INT32_MAX - (TS_PLACES - 1) + own;

    int limit = find_limit(keys);
    for (int first = 0; first < TS_PLACES; first += 64) {
        uint64_t chosen = 0;
        for (int bit = 0; bit < 64; bit += TS_LANES)
            chosen |= (uint64_t)ts_lane_bits(keys[(first + bit) / TS_LANES] <= limit) << bit;
        for (; chosen; chosen &= chosen - 1)
            *places++ = first + __builtin_ctzll(chosen);
    }
}
