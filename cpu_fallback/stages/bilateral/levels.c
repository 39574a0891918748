/* Values are counted in units in which a level's bell is 2^-(value - level)^2.
 *
 * A block skips the levels that are far from all its values. Their terms would be dropped as too
 * small anyway, so no result depends on where the blocks lie.
 */
#include "cpu_fallback/stages/bilateral/levels.h"

#include "cpu_fallback/rows/pairs.h"
#include "cpu_fallback/rows/power.h"

/* A block has ROWS of results, and COLUMNS with its halo. */
enum { ROWS = TS_LEVELS_ROWS, COLUMNS = 96, MOST_ROWS = ROWS + 2 * TS_BILATERAL_EXACT_RADIUS };
enum { STREAMS = 3, STRIP = STREAMS * TS_LANES };

/* Each of the spacing, the dropped terms and the shifts taken for 0 errs by no more than this. */
static const float tolerance = 2e-6f;

/* Values beyond these could need any number of levels. */
static const float lowest_served = -0.25f, highest_served = 2;

struct TsLevels {
    float values[MOST_ROWS][COLUMNS], alphas[MOST_ROWS][COLUMNS];
    float bells[MOST_ROWS][COLUMNS];  /* of the current level, times alpha */
    float ratios[MOST_ROWS][COLUMNS]; /* of the next level's to those */
    float turned[COLUMNS + TS_LANES][ROWS];
    float least_terms[ROWS][COLUMNS], weights[ROWS][COLUMNS], moments[ROWS][COLUMNS];
    const float *bell_rows[MOST_ROWS], *turned_rows[COLUMNS + TS_LANES];
    TsTaps taps;
    float scale, spacing, least_term, window_weight;
    int run;     /* of levels whose bells follow from the first one's */
    float still; /* stands for a shift within the tolerance */
};

/* Of a block's pixels that show. */
typedef struct {
    float least, most, least_alpha;
    bool all_served;
} Survey;

static double sigma_range(const TsBilateral *filter)
{
    return sqrt(M_LOG2E / 2) / filter->range_scale;
}

/* The trapezoidal rule's error on the product of two bells falls with e^-(pi density)^2 / 2. */
static double levels_per_sigma(double sigma)
{
    return sqrt(2 * log(30 * sigma / tolerance)) / M_PI;
}

double ts_levels_cost(const TsBilateral *filter)
{
    const double typical_span = 0.25, margins = 6;
    double sigma = sigma_range(filter);
    double levels = (typical_span / sigma + margins) * levels_per_sigma(sigma);
    return ts_bilateral_is_exact(filter) ? 2 + levels * (1.2 + 0.1 * filter->radius) : INFINITY;
}

TsLevels *ts_levels_new(TsWorker *worker, const TsBilateral *filter, TsSample sample)
{
    TsLevels *levels = ts_arena_take(worker->arena, &ts_heap, sizeof *levels);
    if (!levels)
        return NULL;
    double sigma = sigma_range(filter), unit = sqrt(M_LOG2E), total = 0;
    worker->shortcuts |= TS_SHORTCUT_LEVELS;
    memset(levels, 0, sizeof *levels);
    levels->taps = (TsTaps){.radius = filter->radius, .symmetric = true};
    for (int distance = -filter->radius; distance <= filter->radius; distance++)
        total += levels->taps.weights[filter->radius + distance] =
            exp2f(filter->space_falloff * (float)(distance * distance));
    levels->window_weight = (float)(total * total);
    levels->scale = (float)(unit / sigma);
    /* Short enough for its multiples to be exact. */
    levels->spacing = floorf((float)(256 * unit / levels_per_sigma(sigma))) / 256;
    levels->least_term = (float)(tolerance / (13 * sigma));
    levels->run = (int)fmin(fmax(1 / sigma, 1), 8); /* each step's error grows with sigma */
    levels->still = sample == TS_F32 ? NAN : 0;     /* in floats even that may be the signal */
    for (int y = 0; y < MOST_ROWS; y++)
        levels->bell_rows[y] = levels->bells[y];
    for (int x = 0; x < COLUMNS + TS_LANES; x++)
        levels->turned_rows[x] = levels->turned[x];
    return levels;
}

static float least_lane(TsFloats values)
{
    float least = values[0];
    for (int lane = 1; lane < TS_LANES; lane++)
        least = values[lane] < least ? values[lane] : least;
    return least;
}

/* Outside `input` alpha is 0. A pixel that is not served gets an alpha of NaN, which spreads to the
 * windows that hold it. */
static Survey load_block(TsLevels *levels, const TsChannelRows *pixels, int channel, TsRect input)
{
    TsFloats least = ts_splat(INFINITY), most = -least, least_alpha = ts_splat(1);
    TsInts unserved = {0};
    memset(levels->alphas, 0, sizeof levels->alphas);
    memset(levels->values, 0, sizeof levels->values);
    for (int y = 0; y < input.height; y++) {
        const float *values = ts_channel_at(pixels, channel, input.x, input.y + y);
        const float *alphas = ts_channel_at(pixels, pixels->channels - 1, input.x, input.y + y);
        for (int x = 0; x < input.width; x += TS_LANES) {
            TsInts inside = (TsInts){TS_EACH_LANE(TS_LANE_INDEX)} < input.width - x;
            TsFloats value = ts_keep(inside, ts_load(values + x));
            TsFloats alpha =
                ts_keep(inside, ts_has_alpha(pixels->channels) ? ts_load(alphas + x) : ts_splat(1));
            TsInts served =
                (value >= lowest_served) & (value <= highest_served) & (alpha >= 0) & (alpha <= 1);
            TsInts shows = served & (alpha > 0);
            value = ts_keep(served, value * levels->scale);
            ts_store(&levels->values[y][x], value);
            ts_store(&levels->alphas[y][x], ts_select(served, alpha, ts_splat(NAN)));
            least = ts_lesser(ts_select(shows, value, least), least);
            most = ts_greater(ts_select(shows, value, most), most);
            least_alpha = ts_lesser(ts_select(shows, alpha, least_alpha), least_alpha);
            unserved |= ~served;
        }
    }
    return (Survey){least_lane(least), -least_lane(-most), least_lane(least_alpha),
                    !ts_any(unserved)};
}

/* Brings a strip's bells to this level, from the one before unless a run starts here. */
static void step_bells(TsLevels *levels, int index, int x)
{
    float spacing = levels->spacing, level = (float)index * spacing;
    float slowing = exp2f(-2 * spacing * spacing);
    bool starts_run = index % levels->run == 0;
    for (int y = 0; y < ROWS + 2 * levels->taps.radius; y++)
        for (int at = x; at < x + STRIP; at += TS_LANES) {
            float *bell = &levels->bells[y][at], *ratio = &levels->ratios[y][at];
            if (starts_run) {
                TsFloats distance = ts_load(&levels->values[y][at]) - level;
                TsFloats rise = ts_lesser(spacing * (2 * distance - spacing), ts_splat(100));
                ts_store(bell, ts_power_of_two(-distance * distance, 5) *
                                   ts_load(&levels->alphas[y][at]));
                ts_store(ratio, ts_power_of_two(rise, 5));
            } else {
                TsFloats step = ts_load(ratio);
                ts_store(bell, ts_load(bell) * step);
                ts_store(ratio, step * slowing);
            }
        }
}

static inline void add_terms(TsLevels *levels, float level, int x, int y, const TsFloats *blurred)
{
    int radius = levels->taps.radius;
    for (int row = y; row < y + STRIP; row++) {
        TsFloats distance = level - ts_load(&levels->values[row + radius][x + radius]);
        TsFloats term = ts_load(&levels->bells[row + radius][x + radius]) * *blurred++;
        term = ts_keep(~(term < ts_load(&levels->least_terms[row][x])), term);
        ts_store(&levels->weights[row][x], ts_load(&levels->weights[row][x]) + term);
        ts_store(&levels->moments[row][x], ts_load(&levels->moments[row][x]) + distance * term);
    }
}

static void add_level(TsLevels *levels, int index, int columns)
{
    const TsTaps *taps = &levels->taps;
    for (int x = 0; x < columns; x += STRIP) {
        step_bells(levels, index, x);
        for (int y = 0; y < ROWS; y += TS_LANES)
            ts_sum_and_turn(levels->bell_rows + y, taps, x, STREAMS, 1, &levels->turned[x][y],
                            ROWS);
    }
    for (int y = 0; y < ROWS; y += STRIP)
        for (int x = 0; x < columns - 2 * taps->radius; x += TS_LANES) {
            TsFloats blurred[STRIP];
            ts_sum_and_turn(levels->turned_rows + x, taps, y, STREAMS, 1, (float *)blurred,
                            TS_LANES);
            add_terms(levels, (float)index * levels->spacing, x, y, blurred);
        }
}

static void add_levels(TsLevels *levels, Survey survey, int columns)
{
    double steepest = (double)levels->window_weight / levels->least_term / survey.least_alpha;
    double margin = sqrt(log2(1.01 * steepest) / 2);
    int first = (int)ceil((survey.least - margin) / levels->spacing);
    int last = (int)floor((survey.most + margin) / levels->spacing);
    for (int index = (int)floor((double)first / levels->run) * levels->run; index < first; index++)
        for (int x = 0; x < columns; x += STRIP)
            step_bells(levels, index, x);
    for (int index = first; index <= last; index++)
        add_level(levels, index, columns);
}

/* Leaves in `moments` how far each pixel of the block moves. */
static void find_shifts(TsLevels *levels, Survey survey, int columns)
{
    int radius = levels->taps.radius;
    memset(levels->weights, 0, sizeof levels->weights);
    memset(levels->moments, 0, sizeof levels->moments);
    if (survey.all_served && survey.most <= survey.least)
        return;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS - radius; x++) {
            float alpha = levels->alphas[y + radius][x + radius];
            levels->least_terms[y][x] = levels->least_term * alpha * alpha;
        }
    if (survey.least <= survey.most)
        add_levels(levels, survey, columns);

    /* A neighbour's weight is centred on the level halfway to its value. */
    float to_shift = 2 / levels->scale, still = levels->still;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS - radius; x++) {
            float shift = to_shift * levels->moments[y][x] / levels->weights[y][x];
            shift = fabsf(shift) < tolerance ? still : shift;
            levels->moments[y][x] = levels->alphas[y + radius][x + radius] == 0 ? 0 : shift;
        }
}

void ts_levels_filter(TsLevels *levels, const TsChannelRows *pixels, int channel, TsRect band,
                      const TsChannelRows *results)
{
    int radius = levels->taps.radius, width = COLUMNS - 2 * radius;
    for (int x = band.x; x < band.x + band.width; x += width) {
        TsRect block = ts_rect_intersect(band, (TsRect){x, band.y, width, band.height});
        TsRect input = ts_rect_grow(block, radius, radius);
        find_shifts(levels, load_block(levels, pixels, channel, input), input.width);
        for (int y = 0; y < block.height; y++) {
            const float *centres = ts_channel_at(pixels, channel, x, block.y + y);
            float *row = ts_channel_at(results, channel, x, block.y + y);
            for (int at = 0; at < block.width; at++)
                row[at] = centres[at] + levels->moments[y][at];
        }
    }
}
