/* Each window knows how many of its keys lie below its result, and how many up to it. A step down
 * updates both from the rim. Only where the rank has left that range is the whole window counted,
 * against trials that gallop away from the old result.
 */
#include "cpu_fallback/stages/median/tracking.h"

#include "cpu_fallback/stages/median/tally.h"

/* The result lies from `low` to `high`, which are unsigned. */
typedef struct {
    TsBytes low, high;
    Tally below_low, up_to_high;
} Bracket;

double ts_median_tracking_cost(TsMedian median, TsSample sample)
{
    bool serves = sample == TS_U8 && median.radius <= TS_MOST_COUNTED_RADIUS;
    return serves ? 7 + 0.024 * ts_median_area(median) : INFINITY;
}

static inline TsBytes choose(Lanes mask, TsBytes yes, TsBytes no)
{
    return no ^ ((yes ^ no) & (TsBytes)mask);
}

static inline Tally choose_tally(Lanes mask, Tally yes, Tally no)
{
    TsWords even = (TsWords)((TsShorts)((TsWords)mask << 8) >> 8),
            odd = (TsWords)((TsShorts)mask >> 8);
    return (Tally){no.even ^ ((yes.even ^ no.even) & even), no.odd ^ ((yes.odd ^ no.odd) & odd)};
}

static inline Lanes count_at(Lanes counts, const uint8_t *at, Lanes limits)
{
    return count_if_below(counts, (Lanes)ts_load(at), limits, TS_U8);
}

static inline Tally tally_below(const TsKeys *keys, const uint8_t *centre, Lanes limits)
{
    ptrdiff_t radius = keys->median.radius, step = keys->pixel_bytes;
    Lanes middle = {0};
    for (ptrdiff_t x = -radius; x <= radius; x++)
        middle = count_at(middle, centre + x * step, limits);
    Tally tally = tally_add((Tally){0}, middle);
    for (ptrdiff_t y = 1; y <= radius; y++) {
        const uint8_t *above = centre - y * keys->stride, *below = centre + y * keys->stride;
        ptrdiff_t reach = keys->extents[radius + y] * step;
        Lanes upper = {0}, lower = {0};
        for (ptrdiff_t x = -reach; x <= reach; x += step) {
            upper = count_at(upper, above + x, limits);
            lower = count_at(lower, below + x, limits);
        }
        tally = tally_add(tally, (Lanes)((TsBytes)upper + (TsBytes)lower));
    }
    return tally;
}

static inline Tally moved(Tally tally, Lanes gained, Lanes lost)
{
    Tally more = tally_add(tally, gained), less = tally_add((Tally){0}, lost);
    return (Tally){more.even - less.even, more.odd - less.odd};
}

/* Moves the windows down to `centre`, and their counts of the keys below and up to `limits`. */
static inline void step_down(const TsKeys *keys, const uint8_t *centre, Lanes limits, Tally *below,
                             Tally *up_to)
{
    Lanes less_in = {0}, less_out = {0}, more_in = {0}, more_out = {0};
    const uint8_t *middle = centre - keys->median.radius * keys->pixel_bytes;
    for (int x = 0; x < keys->side; x++, middle += keys->pixel_bytes) {
        ptrdiff_t reach = keys->extents[x] * keys->stride;
        Lanes in = (Lanes)ts_load_once(middle + reach);
        Lanes out = (Lanes)ts_load_once(middle - reach - keys->stride);
        less_in = count_if_below(less_in, in, limits, TS_U8);
        less_out = count_if_below(less_out, out, limits, TS_U8);
        more_in = count_if_below(more_in, limits, in, TS_U8);
        more_out = count_if_below(more_out, limits, out, TS_U8);
    }
    *below = moved(*below, less_in, less_out);
    *up_to = moved(*up_to, more_out, more_in);
}

/* Opens a closed bracket on the side where the result now is. Returns where that is above. */
static inline Lanes reopen(Bracket *bracket, Tally ranks, int area)
{
    Bracket old = *bracket;
    Lanes fell = exceeds(old.below_low, ranks), rose = ~exceeds(old.up_to_high, ranks);
    *bracket = (Bracket){
        (old.low - (TsBytes)rose) & ~(TsBytes)fell,
        (old.high + (TsBytes)fell) | (TsBytes)rose,
        choose_tally(rose, old.up_to_high, choose_tally(fell, tally_of(0), old.below_low)),
        choose_tally(fell, old.below_low, choose_tally(rose, tally_of(area), old.up_to_high)),
    };
    return rose;
}

/* Trials stay within `stride` of the end that the result came from. Most results move by 1 or 2,
 * so it grows only after that. */
static inline void close_in(Bracket *bracket, const TsKeys *keys, const uint8_t *centre,
                            Tally ranks, Lanes rose, int stride)
{
    for (int trials = 0; ts_any((Lanes)bracket->low != (Lanes)bracket->high); trials++) {
        TsBytes width = bracket->high - bracket->low, half = width >> 1;
        Lanes upwards = lanes_min((Lanes)(width - half), lanes_splat(stride, TS_U8), TS_U8);
        Lanes downwards = lanes_min((Lanes)half, lanes_splat(stride - 1, TS_U8), TS_U8);
        TsBytes trial =
            choose(rose, bracket->low + (TsBytes)upwards, bracket->high - (TsBytes)downwards);
        Tally below = tally_below(keys, centre, switch_sign((Lanes)trial, TS_U8));
        Lanes too_high = exceeds(below, ranks);
        *bracket = (Bracket){
            choose(too_high, bracket->low, trial),
            choose(too_high, trial - 1, bracket->high),
            choose_tally(too_high, bracket->below_low, below),
            choose_tally(too_high, below, bracket->up_to_high),
        };
        stride = ts_min(trials ? 3 * stride : stride, UINT8_MAX);
    }
}

static void filter_column(const TsKeys *keys, const Column *column)
{
    ptrdiff_t centre = column->radius * (keys->stride + keys->pixel_bytes) + column->offset;
    Bracket bracket = {.high = ~(TsBytes){0}, .up_to_high = tally_of(keys->area)};
    Tally gaps = {0}, unused = {0};
    if (keys->has_gaps)
        gaps = tally_below(keys, keys->gaps + centre, (Lanes){0});
    Tally ranks = ranks_with(keys, gaps);
    Lanes rose = {0};
    for (ptrdiff_t y = 0;;) {
        close_in(&bracket, keys, keys->values + centre, ranks, rose, y ? 1 : UINT8_MAX);
        Lanes result = switch_sign((Lanes)bracket.low, TS_U8);
        store_result(keys, column, y, result, gaps, TS_U8);
        if (++y == column->output.rect.height)
            return;
        centre += keys->stride;
        step_down(keys, keys->values + centre, result, &bracket.below_low, &bracket.up_to_high);
        if (keys->has_gaps) {
            step_down(keys, keys->gaps + centre, (Lanes){0}, &gaps, &unused);
            ranks = ranks_with(keys, gaps);
        }
        rose = reopen(&bracket, ranks, keys->area);
    }
}

void ts_median_by_tracking(const TsPatch *patch, const TsKeys *keys)
{
    Column column = column_begin(patch->median.radius, &patch->input, &patch->output);
    while (column_next(&column))
        filter_column(keys, &column);
}
