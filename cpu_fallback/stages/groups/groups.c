/* Leaders go along a band of rows, which holds all that their groups read and change. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/dct.h"
#include "cpu_fallback/rows/opponent.h"
#include "cpu_fallback/rows/transpose.h"
#include "cpu_fallback/stages/groups/estimate.h"
#include "cpu_fallback/stages/groups/members.h"

/* The planes of a row of the band. Each of the first three has room for three channels. */
enum { INPUT = 0, GUIDE = 3, CHANGES = 6, WEIGHTS = 9, PLANES = 10 };

typedef float BlockRow
    __attribute__((vector_size(TS_BLOCK * sizeof(float)), aligned(4), may_alias));

typedef struct {
    _Alignas(TsFloats) BlockRow rows[TS_GROUP_MEMBERS][TS_BLOCK];
} Blocks;

typedef struct {
    TsHalf halves[2];
    TsMembers input[TS_FREQUENCIES], weights;
    union { /* they take turns, so that all stays in the first cache */
        TsMembers guide[TS_FREQUENCIES];
        Blocks blocks;
    };
    float *members[TS_BLOCK][TS_GROUP_MEMBERS]; /* where each row of each starts in the band */
} Scratch;

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    const TsNoise *noise;
    TsGroupNoise channels[3];
    BlockRow window[TS_BLOCK];
    TsRect band; /* all the pixels that pass through it */
    ptrdiff_t pitch;
    float *memory, *values;
    float *rows[TS_SEARCH_ROWS]; /* from the highest candidate's down */
    Scratch *scratch;
} Work;

static float *band_row(const Work *work, int y)
{
    return work->memory + (y - work->band.y) % TS_SEARCH_ROWS * PLANES * work->pitch;
}

static void admit_row(const Work *work, int y)
{
    float *row = band_row(work, y);
    ptrdiff_t pitch = work->pitch;
    TsRect band = work->band;
    ts_load_opponents(&work->tile->input, band.x, y, band.width, row + INPUT * pitch, pitch);
    ts_load_opponents(&work->tile->others[1], band.x, y, band.width, row + GUIDE * pitch, pitch);
    memset(row + CHANGES * pitch, 0, (PLANES - CHANGES) * pitch * sizeof *row);
}

static void finish_row(const Work *work, int y)
{
    TsRect rect = work->tile->output.rect;
    float *row = band_row(work, y) + rect.x - work->band.x;
    const float *weights = row + WEIGHTS * work->pitch;
    for (ptrdiff_t channel = 0; channel < work->stage->channels; channel++) {
        float *changes = row + (CHANGES + channel) * work->pitch;
        for (ptrdiff_t i = 0; i < rect.width; i += TS_LANES)
            ts_store(changes + i, ts_load(changes + i) / ts_load(weights + i));
    }
    ts_store_changed(work->stage, work->tile, y, row + CHANGES * work->pitch, work->pitch,
                     work->values);
}

/* x is the leader's, from the band's left. */
static void locate_members(const Work *work, int x, const int places[TS_GROUP_MEMBERS])
{
    for (int member = 0; member < TS_GROUP_MEMBERS; member++) {
        float *const *rows = work->rows + (unsigned)places[member] / TS_SEARCH_SIDE;
        int left = x - TS_GROUP_SEARCH + (places[member] & (TS_SEARCH_SIDE - 1));
        for (int row = 0; row < TS_BLOCK; row++)
            work->scratch->members[row][member] = rows[row] + left;
    }
}

/* The DCT of one plane of the members. */
static void gather(const Work *work, int plane, TsMembers *group)
{
    ptrdiff_t offset = plane * work->pitch;
    for (ptrdiff_t v = 0; v < TS_MEMBER_VECTORS; v++) {
        for (ptrdiff_t row = 0; row < TS_BLOCK; row++) {
            const float *const *places = (const float **)work->scratch->members[row] + v * TS_LANES;
            TsFloats pixels[TS_BLOCK];
            ts_gather_quads(places, offset, (float *)pixels, TS_LANES);
            ts_gather_quads(places, offset + 4, (float *)(pixels + 4), TS_LANES);
            ts_dct(pixels, 1, &group[row * TS_BLOCK].v[v], TS_MEMBER_VECTORS);
        }
        ts_dct_columns(&group->v[v], TS_MEMBER_VECTORS);
    }
}

/* Adds each member's weight, times its block if there are blocks. */
TS_SPECIALISED void add_members(const Work *work, int plane, const Blocks *blocks)
{
    const Scratch *scratch = work->scratch;
    ptrdiff_t offset = plane * work->pitch;
    BlockRow window[TS_BLOCK];
    memcpy(window, work->window, sizeof window);
    for (int member = 0; member < TS_GROUP_MEMBERS; member++) {
        float weight = scratch->weights.of[member];
        for (int row = 0; row < TS_BLOCK; row++) {
            BlockRow part = weight * window[row];
            if (blocks)
                part *= blocks->rows[member][row];
            *(BlockRow *)(scratch->members[row][member] + offset) += part;
        }
    }
}

static void scatter(const Work *work, int plane, TsMembers *group)
{
    Blocks *blocks = &work->scratch->blocks;
    for (int v = 0; v < TS_MEMBER_VECTORS; v++) {
        ts_block_inverse_dct(&group->v[v], TS_MEMBER_VECTORS);
        for (int pixel = 0; pixel < TS_FREQUENCIES; pixel += TS_LANES)
            ts_transpose((const float *)&group[pixel].v[v], TS_GROUP_MEMBERS,
                         (float *)blocks->rows[v * TS_LANES] + pixel, TS_FREQUENCIES);
    }
    add_members(work, plane, blocks);
}

static float leader_brightness(const Work *work)
{
    BlockRow sums = {0};
    float sum = 0;
    for (int row = 0; row < TS_BLOCK; row++)
        sums += *(const BlockRow *)(work->scratch->members[row][0] + INPUT * work->pitch);
    for (int column = 0; column < TS_BLOCK; column++)
        sum += sums[column];
    return sum / TS_FREQUENCIES;
}

static void filter_group(const Work *work)
{
    Scratch *scratch = work->scratch;
    float brightness = leader_brightness(work);
    for (int channel = 0; channel < work->stage->channels; channel++) {
        const TsGroupNoise *noise = &work->channels[channel];
        if (noise->is_absent)
            continue;
        float gain = ts_noise_gain(work->noise, channel, brightness);
        gather(work, INPUT + channel, scratch->input);
        gather(work, GUIDE + channel, scratch->guide);
        if (channel == 0)
            ts_estimate_brightness(noise, gain, scratch->input, scratch->guide, &scratch->weights);
        else
            ts_estimate_colour(noise, gain, scratch->input, scratch->guide);
        scatter(work, CHANGES + channel, scratch->input);
    }
    add_members(work, WEIGHTS, NULL);
}

static void filter_row_of_groups(Work *work, int y)
{
    const float *brightness[TS_SEARCH_ROWS];
    for (int row = 0; row < TS_SEARCH_ROWS; row++) {
        work->rows[row] = band_row(work, y - TS_GROUP_SEARCH + row);
        brightness[row] = work->rows[row] + GUIDE * work->pitch;
    }
    TsHalf *halves = work->scratch->halves;
    ts_measure_half(brightness, TS_GROUP_SEARCH, &halves[0]);
    int last = work->band.width - TS_SEARCH_ROWS + TS_GROUP_SEARCH;
    for (int x = TS_GROUP_SEARCH, turn = 1; x <= last; x += TS_GROUP_STEP, turn = !turn) {
        ts_measure_half(brightness, x + TS_GROUP_STEP, &halves[turn]);
        int places[TS_GROUP_MEMBERS];
        ts_choose_members(&halves[0], &halves[1], places);
        locate_members(work, x, places);
        filter_group(work);
    }
}

/* From some pixels to all that is read by the groups that may change them. */
static void widen_to_groups(int *start, int *length)
{
    int first = ts_round_down(*start - (TS_GROUP_SEARCH - 1) - (TS_BLOCK - 1) + TS_GROUP_STEP - 1,
                              TS_GROUP_STEP);
    int last = ts_round_down(*start + *length - 1 + TS_GROUP_SEARCH, TS_GROUP_STEP);
    *start = first - TS_GROUP_SEARCH;
    *length = last - first + TS_SEARCH_ROWS;
}

static bool begin(Work *work, TsWorker *worker)
{
    widen_to_groups(&work->band.x, &work->band.width);
    widen_to_groups(&work->band.y, &work->band.height);
    work->pitch = (ptrdiff_t)ts_row_pitch(work->band.width);
    work->memory = ts_take_rows(worker, work->band.width, PLANES * TS_SEARCH_ROWS + 3);
    work->scratch = ts_arena_take(worker->arena, &ts_heap, sizeof(Scratch));
    if (!work->memory || !work->scratch)
        return false;
    work->values = work->memory + work->pitch * PLANES * TS_SEARCH_ROWS;
    for (int channel = 0; channel < work->stage->channels; channel++)
        work->channels[channel] = ts_group_noise(work->noise, &work->stage->groups, channel);
    for (int row = 0; row < TS_BLOCK; row++)
        for (int column = 0; column < TS_BLOCK; column++)
            work->window[row][column] = ts_block_window(row) * ts_block_window(column);
    for (int member = 0; member < TS_GROUP_MEMBERS; member++)
        work->scratch->weights.of[member] = 1;
    return true;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    Work work = {stage, tile, (const TsNoise *)tile->others[0].data, .band = rect};
    if (!begin(&work, worker))
        return TS_NO_MEMORY;

    int end = work.band.y + work.band.height, bottom = rect.y + rect.height;
    for (int top = work.band.y, next = top; top + TS_SEARCH_ROWS <= end; top += TS_GROUP_STEP) {
        for (; next < top + TS_SEARCH_ROWS; next++)
            admit_row(&work, next);
        filter_row_of_groups(&work, top + TS_GROUP_SEARCH);
        for (int y = ts_max(top, rect.y); y < ts_min(top + TS_GROUP_STEP, bottom); y++)
            finish_row(&work, y);
        if (!worker->keep_going(worker, (double)(top - work.band.y) / work.band.height))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return stage->channels == 1 ? 500 : 280;
}

/* Groups up to 22 pixels outside a tile count, so it had better be large. */
static TsSize tile_size(const TsStage *stage)
{
    (void)stage;
    return (TsSize){512, 512};
}

TS_CPU_METHOD(groups) = {run, cost, tile_size};
