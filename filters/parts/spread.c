#include "filters/parts/spread.h"

/* Less than this is the rounding of a weight that should be 0, and a sun would show it. */
static const double least_weight = 1e-9;

void ts_spread_begin_level(TsSpreadDraft *draft, bool binned)
{
    TsSpread *spread = &draft->spread;
    draft->overflowed |= spread->level_count == TS_MAX_SPREAD_LEVELS;
    if (!draft->overflowed)
        spread->levels[spread->level_count++] =
            (TsSpreadLevel){spread->tap_count, .binned = binned};
}

static bool add_tap(TsSpreadDraft *draft, int x, int y, double weight)
{
    draft->overflowed |= draft->spread.tap_count == TS_MAX_SPREAD_TAPS;
    if (draft->overflowed || weight < least_weight)
        return false;
    draft->taps[draft->spread.tap_count++] = (TsSpreadTap){(int16_t)x, (int16_t)y, (float)weight};
    return true;
}

void ts_spread_take(TsSpreadDraft *draft, int x, int y, double weight)
{
    draft->spread.levels[draft->spread.level_count - 1].fresh_count += add_tap(draft, x, y, weight);
}

void ts_spread_carry(TsSpreadDraft *draft, int x, int y, double weight)
{
    draft->spread.levels[draft->spread.level_count - 1].carried_count +=
        add_tap(draft, x, y, weight);
}

/* What the back ends make of ones, with their rounding. */
static float sum_of_ones(const TsSpreadDraft *draft)
{
    float before = 0;
    for (int index = 0; index < draft->spread.level_count; index++) {
        const TsSpreadLevel *level = &draft->spread.levels[index];
        float sum = 0;
        for (int tap = 0; tap < level->fresh_count + level->carried_count; tap++)
            sum += draft->taps[level->first + tap].weight * (tap < level->fresh_count ? 1 : before);
        before = sum;
    }
    return before;
}

/* Scaling on the way in keeps every partial sum within the input's range. */
static void normalise(TsSpreadDraft *draft)
{
    float total = sum_of_ones(draft);
    for (int index = 0; index < draft->spread.level_count; index++) {
        const TsSpreadLevel *level = &draft->spread.levels[index];
        for (int tap = 0; tap < level->fresh_count; tap++)
            draft->taps[level->first + tap].weight /= total;
    }
    draft->spread.scale = 1 / sum_of_ones(draft);
}

static TsRect read_by(const TsSpreadTap *taps, int count, TsRect rect)
{
    TsRect read = {0};
    for (const TsSpreadTap *tap = taps; tap < taps + count; tap++)
        read = ts_rect_union(read,
                             (TsRect){rect.x + tap->x, rect.y + tap->y, rect.width, rect.height});
    return read;
}

/* Tells each level where it is needed, and returns the same of the input. */
static TsRect trace_needs(TsSpreadDraft *draft)
{
    TsRect needed = {0, 0, 1, 1}, input = needed;
    for (int index = draft->spread.level_count - 1; index >= 0; index--) {
        TsSpreadLevel *level = &draft->spread.levels[index];
        const TsSpreadTap *taps = draft->taps + level->first;
        level->needed = needed;
        /* A pixel's nodes may lie one off, and are dealt whole. */
        TsRect doubled = {2 * needed.x - 2, 2 * needed.y - 2, 2 * needed.width + 3,
                          2 * needed.height + 3};
        input = ts_rect_union(
            input, read_by(taps, level->fresh_count, draft->spread.halved ? doubled : needed));
        needed = read_by(taps + level->fresh_count, level->carried_count, needed);
    }
    return input;
}

TsPlane ts_spread(TsPlane plane, TsSpreadDraft *draft)
{
    if (draft->overflowed)
        ts_graph_fault(plane.node, "is spread by more taps than a stage holds");
    normalise(draft);
    TsRect input = trace_needs(draft);
    draft->spread.taps =
        ts_table(plane, draft->taps, sizeof *draft->taps * (size_t)draft->spread.tap_count);
    return ts_stage(plane, (TsStage){TS_STAGE_SPREAD, ts_max(-input.x, input.x + input.width - 1),
                                     ts_max(-input.y, input.y + input.height - 1),
                                     .spread = draft->spread});
}
