/* Down the columns, rows enter in blocks. A window is then a head of rows that are about to leave,
 * a core of whole blocks, and as much of the newest block as has entered. Along a row, a window is
 * the end of one segment of its own length and the start of the next (van Herk; Gil and Werman). */
#include "cpu_fallback/rows/window_sums.h"

enum { FEWEST_BLOCK_ROWS = 8, MOST_BLOCK_ROWS = 20, PIXEL_LANES = 4, STRETCH = 1024 };

/* With fewer channels, the last lanes belong to the next pixel, whose store overwrites them. */
typedef double Pixel __attribute__((vector_size(PIXEL_LANES * sizeof(double)), aligned(8)));

static size_t row_length(const TsWindowSums *sums)
{
    return sums->pitch * sums->planes;
}

static double *block(const TsWindowSums *sums, int index)
{
    return sums->blocks + index % (sums->core_blocks + 1) * row_length(sums);
}

static void add(const TsWindowSums *sums, double *restrict to, const double *restrict row)
{
    size_t length = row_length(sums);
    for (size_t i = 0; i < length; i++)
        to[i] += row[i];
}

/* Rows count from the top of the first window. */
static void fetch(const TsWindowSums *sums, int row, double *to)
{
    sums->terms(sums, sums->output.y - sums->radius_y + row, to);
}

static int head_rows(const TsWindowSums *sums)
{
    return 2 * sums->radius_y - sums->core_blocks * sums->block_rows;
}

static void sum_first_core(TsWindowSums *sums)
{
    for (int index = 0, row = head_rows(sums); index < sums->core_blocks; index++) {
        fetch(sums, row++, block(sums, index));
        for (int rest = 1; rest < sums->block_rows; rest++) {
            fetch(sums, row++, sums->row);
            add(sums, block(sums, index), sums->row);
        }
    }
}

/* A stretch at a time, which stays in the first-level cache. */
static void sum_core(const TsWindowSums *sums, double *restrict core)
{
    int length = (int)row_length(sums), first_block = sums->rows_done / sums->block_rows;
    for (int start = 0; start < length; start += STRETCH) {
        int end = ts_min(start + STRETCH, length);
        memset(core + start, 0, (end - start) * sizeof *core);
        for (int index = 0; index < sums->core_blocks; index++) {
            const double *terms = block(sums, first_block + index);
            for (int i = start; i < end; i++)
                core[i] += terms[i];
        }
    }
}

/* Sums the head and core of the next block_rows windows. */
static void sum_heads(TsWindowSums *sums)
{
    size_t length = row_length(sums);
    int row = head_rows(sums);
    double *head = sums->heads + (sums->block_rows - 1) * length;
    sum_core(sums, head);
    while (row >= sums->block_rows) {
        fetch(sums, sums->rows_done + --row, sums->row);
        add(sums, head, sums->row);
    }
    for (; row > 0; head -= length) {
        fetch(sums, sums->rows_done + --row, head - length);
        add(sums, head - length, head);
    }
}

static void sum_along(const TsWindowSums *sums, const double *columns, double *out)
{
    ptrdiff_t channels = sums->channels, side = 2 * sums->radius_x + 1;
    Pixel *suffixes = (Pixel *)sums->suffixes;
    for (ptrdiff_t first = 0; first < sums->output.width; first += side) {
        const double *segment = columns + first * channels, *next = segment + side * channels;
        Pixel suffix = {0}, prefix = {0};
        for (ptrdiff_t x = side - 1; x >= 0; x--)
            suffixes[x] = suffix += *(const Pixel *)(segment + x * channels);
        ptrdiff_t count = ts_min((int)side, (int)(sums->output.width - first));
        for (ptrdiff_t x = 0; x < count; x++) {
            *(Pixel *)(out + (first + x) * channels) = suffixes[x] + prefix;
            prefix += *(const Pixel *)(next + x * channels);
        }
    }
}

static const double *next_columns(TsWindowSums *sums)
{
    size_t length = row_length(sums);
    int place = sums->rows_done % sums->block_rows;
    if (sums->rows_done == 0)
        sum_first_core(sums);
    double *restrict newest = block(sums, sums->rows_done / sums->block_rows + sums->core_blocks);
    if (place == 0) {
        sum_heads(sums);
        memset(newest, 0, length * sizeof *newest);
    }
    double *restrict columns = sums->heads + place * length, *restrict row = sums->row;
    fetch(sums, sums->rows_done + 2 * sums->radius_y, row);
    for (size_t i = 0; i < length; i++)
        columns[i] += newest[i] += row[i];
    return columns;
}

/* A running sum needs just one head and one block, and so stays in the cache. */
static const double *next_bounded_columns(TsWindowSums *sums)
{
    size_t length = row_length(sums);
    double *restrict columns = sums->blocks, *leaving = sums->heads, *entering = sums->row;
    if (sums->rows_done == 0) {
        memset(columns, 0, length * sizeof *columns);
        memset(leaving, 0, length * sizeof *leaving);
        for (int row = 0; row < 2 * sums->radius_y; row++) {
            fetch(sums, row, entering);
            add(sums, columns, entering);
        }
    } else {
        fetch(sums, sums->rows_done - 1, leaving);
    }
    fetch(sums, sums->rows_done + 2 * sums->radius_y, entering);
    for (size_t i = 0; i < length; i++)
        columns[i] += entering[i] - leaving[i];
    return columns;
}

const double *ts_window_sums_next(TsWindowSums *sums)
{
    const double *columns = sums->bounded ? next_bounded_columns(sums) : next_columns(sums);
    for (int plane = 0; plane < sums->planes; plane++)
        sum_along(sums, columns + plane * sums->pitch, sums->row + plane * sums->pitch);
    sums->rows_done++;
    return sums->row;
}

/* Rows that fill no block are fetched again for every block, so there should be few. */
static int choose_block_rows(int side)
{
    int best = ts_min(side, MOST_BLOCK_ROWS);
    for (int rows = best; rows >= FEWEST_BLOCK_ROWS; rows--)
        if (side % rows * best < side % best * rows)
            best = rows;
    return best;
}

bool ts_window_sums_begin(TsWindowSums *sums, TsWorker *worker)
{
    int side = 2 * sums->radius_y + 1;
    sums->pitch = ts_row_pitch((sums->output.width + 2 * sums->radius_x) * sums->channels);
    sums->block_rows = sums->bounded ? 1 : choose_block_rows(side);
    sums->core_blocks = sums->bounded ? 0 : side / sums->block_rows - 1;
    sums->rows_done = 0;

    size_t length = row_length(sums), rows = sums->block_rows + sums->core_blocks + 2;
    size_t bytes = rows * length * sizeof(double) + (2 * sums->radius_x + 1) * sizeof(Pixel);
    sums->heads = ts_arena_take(worker->arena, &ts_heap, bytes);
    if (!sums->heads)
        return false;
    sums->blocks = sums->heads + sums->block_rows * length;
    sums->row = sums->blocks + (sums->core_blocks + 1) * length;
    sums->suffixes = sums->row + length;
    return true;
}

static int tile_side(int reach, int least)
{
    return ts_min((int)ts_round_up(ts_max(12 * reach, least), 256), 4096);
}

TsSize ts_window_tile(const TsStage *stage)
{
    return (TsSize){tile_side(stage->reach_x, stage->kind == TS_STAGE_BOX ? 1024 : 512),
                    tile_side(stage->reach_y, 512)};
}
