/* Picks codes in a square, at a cost that is independent of the radius (Perreault and Hebert 2007).
 *
 * Each input column has a histogram of the rows that the window spans, and the window's is the sum
 * of its columns'. Histograms have two levels of 16 bins. Of the fine level, only the group that
 * holds the wanted rank is brought up to date. Bins hold running totals, so that one comparison of
 * vectors finds a rank.
 */
#include "cpu_fallback/stages/median/square.h"

#include <string.h>

enum { BINS = 16, VECTORS = BINS / TS_LANES };

typedef int16_t ColumnTotals __attribute__((vector_size(BINS * sizeof(int16_t))));

typedef struct {
    TsInts parts[VECTORS];
} Totals;

/* One level, or one group of the fine level, for the window whose first column is `x`. */
typedef struct {
    Totals totals;
    const ColumnTotals *columns;
    int x;
} Group;

/* What a sample adds to running totals, by its bin. The last is for those that do not count. */
static const int16_t steps[2 * BINS] = {[BINS] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

static inline void tally(ColumnTotals *totals, int bin, int sign)
{
    ColumnTotals step;
    memcpy(&step, &steps[BINS - bin], sizeof step);
    *totals = sign > 0 ? *totals + step : *totals - step;
}

/* `columns` holds a row for the coarse level, one for each fine group, and one that is ignored. */
static inline void tally_row(ColumnTotals *columns, const uint16_t *codes, ptrdiff_t width,
                             int sign)
{
    for (int x = 0; x < width; x++) {
        int code = codes[x];
        tally(&columns[x], code / BINS, sign);
        tally(&columns[(1 + code / BINS) * width + x], code % BINS, sign);
    }
}

static inline TsInts widen(const int16_t *shorts)
{
#if TS_VECTOR_BYTES == 64
    return (TsInts)_mm512_cvtepi16_epi32(_mm256_loadu_si256((const void *)shorts));
#elif TS_VECTOR_BYTES == 32
    return (TsInts)_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)shorts));
#else
    return (TsInts)((TsUints)ts_load_u16(shorts) << 16) >> 16;
#endif
}

static inline unsigned true_lanes(TsInts mask)
{
#if TS_VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined TS_X86
    return (unsigned)TS_X86(movemask_ps)((TsFloats)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline void add_column(Totals *totals, const ColumnTotals *column)
{
    for (int part = 0; part < VECTORS; part++)
        totals->parts[part] += widen((const int16_t *)column + (ptrdiff_t)part * TS_LANES);
}

static inline void move_to(Group *group, int x, int side)
{
    Totals totals = group->totals;
    if (x - group->x > side / 2 + 1) {
        totals = (Totals){0};
        for (int column = x; column < x + side; column++)
            add_column(&totals, &group->columns[column]);
    } else {
        for (int column = group->x; column < x; column++) {
            ColumnTotals change = group->columns[column + side] - group->columns[column];
            add_column(&totals, &change);
        }
    }
    group->totals = totals;
    group->x = x;
}

static inline int total_through(const Totals *totals, int bin)
{
    return ((const int32_t *)totals->parts)[bin];
}

static inline int total_before(const Totals *totals, int bin)
{
    return total_through(totals, (bin + BINS - 1) % BINS) & -(bin > 0);
}

/* BINS if the rank lies beyond them all. */
static inline int bin_of_rank(const Totals *totals, int rank)
{
    unsigned beyond = 1 << BINS;
    for (int part = 0; part < VECTORS; part++)
        beyond |= true_lanes(totals->parts[part] > rank) << part * TS_LANES;
    return __builtin_ctz(beyond);
}

/* One of a level's totals, as the window moves from x - 1 to x. */
static inline int total_change(const ColumnTotals *columns, int bin, int x, int side)
{
    return columns[x - 1 + side][bin] - columns[x - 1][bin];
}

/* Picks from `fine->x` on, for as long as the same group holds the rank among as many samples.
 * That needs only two of the coarse totals, and the fine ones stay in registers. `rest` is the rank
 * within the group. Returns where it stopped. */
TS_SPECIALISED int pick_in_group(const TsPatch *patch, const ColumnTotals *coarse, Group *fine,
                                 int group, int rest, TsPick *picks, bool deep)
{
    int side = 2 * patch->median.radius + 1, width = patch->output.rect.width, x = fine->x;
    const ColumnTotals *columns = fine->columns;
    Totals totals = fine->totals;
    for (int bin = bin_of_rank(&totals, rest); bin < BINS; bin = bin_of_rank(&totals, rest)) {
        picks[x].code = group * BINS + bin;
        if (deep) {
            fine->totals = totals;
            int below = total_before(&fine->totals, bin);
            picks[x].before = rest - below;
            picks[x].count = total_through(&fine->totals, bin) - below;
        }
        x++;
        if (x == width || total_change(coarse, BINS - 1, x, side) != 0)
            break;
        rest -= group ? total_change(coarse, group - 1, x, side) : 0;
        if (rest < 0)
            break;
        ColumnTotals change = columns[x - 1 + side] - columns[x - 1];
        add_column(&totals, &change);
        fine->x = x;
    }
    fine->totals = totals;
    return x;
}

static void pick_row(const TsPatch *patch, const ColumnTotals *columns, TsPick *picks)
{
    int side = 2 * patch->median.radius + 1, width = patch->output.rect.width;
    Group groups[1 + BINS], *coarse = groups;
    for (int index = 0; index <= BINS; index++, columns += patch->input.rect.width)
        groups[index] = (Group){.columns = columns, .x = -side - 1};

    for (int x = 0, counted = 0, rank = 0; x < width;) {
        move_to(coarse, x, side);
        if (total_through(&coarse->totals, BINS - 1) != counted) {
            counted = total_through(&coarse->totals, BINS - 1);
            rank = ts_median_rank(patch->median, counted);
        }
        if (counted == 0) {
            picks[x++] = (TsPick){TS_MEDIAN_UNCOUNTED};
            continue;
        }
        int group = bin_of_rank(&coarse->totals, rank);
        int rest = rank - total_before(&coarse->totals, group);
        Group *fine = &groups[1 + group];
        move_to(fine, x, side);
        x = patch->input.format.sample == TS_U8
                ? pick_in_group(patch, coarse->columns, fine, group, rest, picks, false)
                : pick_in_group(patch, coarse->columns, fine, group, rest, picks, true);
    }
}

TsStatus ts_median_pick_square(const TsPatch *patch)
{
    int side = 2 * patch->median.radius + 1, width = patch->input.rect.width;
    size_t bytes = (size_t)width * (BINS + 2) * sizeof(ColumnTotals);
    ColumnTotals *columns = ts_patch_take(patch, bytes);
    if (!columns)
        return TS_NO_MEMORY;
    memset(columns, 0, bytes);
    for (ptrdiff_t y = 1 - side; y < patch->output.rect.height; y++) {
        tally_row(columns, patch->codes + (y + side - 1) * patch->code_stride, width, 1);
        if (y < 0)
            continue;
        pick_row(patch, columns, patch->picks + y * patch->output.rect.width);
        tally_row(columns, patch->codes + y * patch->code_stride, width, -1);
    }
    return TS_OK;
}
