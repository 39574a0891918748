#include "filters/parts/spread.h"

/* Less than this is the rounding of a weight that should be 0, and a sun would show it. */
static const double least_weight = 1e-9;

void ts_spread_begin_level(TsSpreadDraft *draft, bool binned)
{
    TsSpread *spread = &draft->spread;
    draft->overflowed |= spread->level_count == TS_MAX_SPREAD_LEVELS;
    if (!draft->overflowed)
        spread->levels[spread->level_count++] = (TsSpreadLevel){draft->tap_count, .binned = binned};
}

static bool add_tap(TsSpreadDraft *draft, int x, int y, double weight)
{
    draft->overflowed |= draft->tap_count == TS_MAX_SPREAD_TAPS;
    if (draft->overflowed || weight < least_weight)
        return false;
    draft->taps[draft->tap_count++] = (TsSpreadTap){(int16_t)x, (int16_t)y, (float)weight};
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

/* Takes a tap's weight from the list; 0 if it has none there. */
static float pluck(TsSpreadTap *taps, int count, int x, int y)
{
    for (TsSpreadTap *tap = taps; tap < taps + count; tap++) {
        if (tap->x == x && tap->y == y && tap->weight > 0) {
            float weight = tap->weight;
            tap->weight = 0;
            return weight;
        }
    }
    return 0;
}

/* Uses the taps up, and returns the count of strokes. These keep to the taps' order, in which
 * neighbours are near, but go through one dealt plane at a time. */
static int join_taps(TsSpreadTap *taps, int count, bool dealt, TsStroke *strokes)
{
    enum { LOOK_AHEAD = 256 };
    TsStroke *stroke = strokes;
    for (int plane = 0; plane < (dealt ? TS_BINNED_PLANE : 1); plane++) {
        for (TsSpreadTap *tap = taps; tap < taps + count; tap++) {
            if (tap->weight == 0 || (dealt && ts_dealt_plane(false, tap->x, tap->y) != plane))
                continue;
            int ahead = ts_min((int)(taps + count - tap), LOOK_AHEAD);
            *stroke = (TsStroke){tap->x, tap->y, {tap->weight}};
            for (int at = 1; at < TS_LONGEST_STROKE && stroke->weights[at - 1] > 0; at++)
                stroke->weights[at] = pluck(tap, ahead, tap->x, tap->y + (at << dealt));
            stroke++;
        }
    }
    return (int)(stroke - strokes);
}

static void make_strokes(TsSpreadDraft *draft, TsStroke *strokes)
{
    TsSpread *spread = &draft->spread;
    for (TsSpreadLevel *level = spread->levels; level < spread->levels + spread->level_count;
         level++) {
        TsSpreadTap *fresh = draft->taps + level->first, *carried = fresh + level->fresh_count;
        level->first = spread->stroke_count;
        spread->stroke_count += level->fresh_count =
            join_taps(fresh, level->fresh_count, spread->halved, strokes + spread->stroke_count);
        spread->stroke_count += level->carried_count =
            join_taps(carried, level->carried_count, false, strokes + spread->stroke_count);
    }
}

/* What the back ends make of ones, with their rounding. */
static float sum_of_ones(const TsSpread *spread, const TsStroke *strokes)
{
    float before = 0;
    for (int index = 0; index < spread->level_count; index++) {
        const TsSpreadLevel *level = &spread->levels[index];
        float sum = 0;
        for (int stroke = 0; stroke < level->fresh_count + level->carried_count; stroke++)
            for (int tap = 0; tap < TS_LONGEST_STROKE; tap++)
                sum += strokes[level->first + stroke].weights[tap] *
                       (stroke < level->fresh_count ? 1 : before);
        before = sum;
    }
    return before;
}

/* Scaling on the way in keeps every partial sum within the input's range. */
static void normalise(TsSpread *spread, TsStroke *strokes)
{
    float total = sum_of_ones(spread, strokes);
    for (int index = 0; index < spread->level_count; index++) {
        const TsSpreadLevel *level = &spread->levels[index];
        for (int stroke = 0; stroke < level->fresh_count; stroke++)
            for (int tap = 0; tap < TS_LONGEST_STROKE; tap++)
                strokes[level->first + stroke].weights[tap] /= total;
    }
    spread->scale = 1 / sum_of_ones(spread, strokes);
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
    TsRect input = trace_needs(draft);
    TsStroke strokes[TS_MAX_SPREAD_TAPS];
    make_strokes(draft, strokes);
    normalise(&draft->spread, strokes);
    draft->spread.strokes =
        ts_table(plane, strokes, sizeof *strokes * (size_t)draft->spread.stroke_count);
    return ts_stage(plane, (TsStage){TS_STAGE_SPREAD, ts_max(-input.x, input.x + input.width - 1),
                                     ts_max(-input.y, input.y + input.height - 1),
                                     .spread = draft->spread});
}
