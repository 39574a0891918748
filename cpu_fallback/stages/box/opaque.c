/* A small box on opaque RGBA bytes, in one loop. What a row's window sums gain over those of the
 * row above fits 16 bits, and is a running total of the changes at the window's four corners. */
#include "cpu_fallback/stages/box/opaque.h"

#include "cpu_fallback/rows/opaque.h"
#include "cpu_fallback/rows/store.h"

#if TS_VECTOR_BYTES > 16

/* Up to here the sums are small enough for a float's reciprocal to round every mean correctly. */
enum { MOST_RADIUS = 31, PIXEL_BYTES = 4 };

/* A vector of pixels, widened within each 16 bytes: the first two pixels of each, and the last two.
 * Shuffles across those parts are the slow ones. */
typedef struct {
    TsWords early, late;
} Pixels;

typedef struct {
    const uint8_t *entering, *leaving; /* each at the pixel before the first window */
    ptrdiff_t side_bytes, stride;
    float share;
} Rows;

bool ts_box_suits_opaque_bytes(const TsStage *stage, TsFormat input)
{
    return input.sample == TS_U8 && input.channels == PIXEL_BYTES &&
           stage->load.transfer == TS_TRANSFER_NONE && stage->store.pattern == TS_STORE_MEAN &&
           ts_max(stage->reach_x, stage->reach_y) <= MOST_RADIUS;
}

/* A wide pixel takes two lanes of 32 bits. Each of these names a lane of it, or else a zero. */
#define FROM_PIXEL_BEFORE(lane) ((lane) & 2 ? (lane) - 2 : TS_LANES + (lane))
#define FROM_SECOND_PIXEL(lane) ((lane) | 2)
#define FROM_PART_BEFORE(lane) ((lane) & 4 ? (lane) - 4 : TS_LANES + (lane))
#define FROM_OTHER_PART(lane) ((lane) ^ 4)
#define FROM_HALF_BEFORE(lane) ((lane) & 8 ? (lane) - 8 : TS_LANES + (lane))
#define FROM_OTHER_HALF(lane) (((lane) ^ 8) % TS_LANES)
#define MOVED(words, from)                                                                         \
    ((TsWords)__builtin_shufflevector((TsInts)(words), (TsInts){0}, TS_EACH_LANE(from)))

/* Each pixel becomes the sum of those up to it, and `before`, which moves on to the last. */
static inline Pixels running_totals(Pixels pixels, TsWords *before)
{
    pixels.early += MOVED(pixels.early, FROM_PIXEL_BEFORE);
    pixels.late += MOVED(pixels.late, FROM_PIXEL_BEFORE) + MOVED(pixels.early, FROM_SECOND_PIXEL);
    TsWords total = MOVED(pixels.late, FROM_SECOND_PIXEL), earlier = *before;
    earlier += MOVED(total, FROM_PART_BEFORE);
    total += MOVED(total, FROM_OTHER_PART);
    if (TS_LANES > 8) {
        earlier += MOVED(total, FROM_HALF_BEFORE);
        total += MOVED(total, FROM_OTHER_HALF);
    }
    *before += total;
    return (Pixels){pixels.early + earlier, pixels.late + earlier};
}

/* The entering row less the leaving one. */
static inline Pixels change_at(Rows rows, ptrdiff_t at)
{
    TsLongs in = (TsLongs)ts_load(rows.entering + at), out = (TsLongs)ts_load(rows.leaving + at);
    TsLongs plus_minus = (TsLongs)((TsWords){0} + 0xff01);
    return (Pixels){(TsWords)TS_X86(maddubs_epi16)(TS_X86(unpacklo_epi8)(in, out), plus_minus),
                    (TsWords)TS_X86(maddubs_epi16)(TS_X86(unpackhi_epi8)(in, out), plus_minus)};
}

/* In every pixel: what the window before the first gains. */
static TsWords first_gain(Rows rows)
{
    TsWords gain = {0};
    for (ptrdiff_t at = 0; at < rows.side_bytes; at += PIXEL_BYTES)
        gain += change_at(rows, at).early;
    return (TsWords)((TsLongs){0} + ((TsLongs)gain)[0]);
}

/* Adds the gains to the sums of the even and of the odd samples, and returns the means. */
static inline TsLongs means_after(TsWords gains, TsFloats *sums, float share)
{
    const float rounder = 0x1p23f;
    sums[0] += ts_to_floats((TsInts)TS_X86(madd_epi16)((TsLongs)gains, (TsLongs)((TsInts){0} + 1)));
    sums[1] += ts_to_floats((TsInts)gains >> 16);
    TsUints even = (TsUints)(sums[0] * share + rounder), odd = (TsUints)(sums[1] * share + rounder);
    return (TsLongs)((even & UINT16_MAX) | odd << 16);
}

static void filter_row(Rows rows, TsFloats *sums, TsOutputRow out)
{
    TsWords before = first_gain(rows);
    for (ptrdiff_t at = 0; at < out.bytes; at += TS_VECTOR_BYTES, sums += 4) {
        __builtin_prefetch(rows.entering + rows.stride + at);
        Pixels right = change_at(rows, at + rows.side_bytes), left = change_at(rows, at);
        Pixels gains =
            running_totals((Pixels){right.early - left.early, right.late - left.late}, &before);
        ts_output_write(
            out, at,
            (TsFloats)TS_X86(packus_epi16)(means_after(gains.early, sums, rows.share),
                                           means_after(gains.late, sums + 2, rows.share)));
    }
}

/* The rows that only fill the first window write to the first output row, before its own turn. */
TsStatus ts_box_of_opaque_bytes(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                                int *rows_done)
{
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    int side_x = 2 * stage->reach_x + 1, side_y = 2 * stage->reach_y + 1, row = 0;
    int samples = wide.width * PIXEL_BYTES;
    float *sums = ts_take_rows(worker, samples, 2);
    if (!sums)
        return TS_NO_MEMORY;
    memset(sums, 0, 2 * ts_row_pitch(samples) * sizeof *sums);
    const uint8_t *zeros = (const uint8_t *)(sums + ts_row_pitch(samples));

    Rows rows = {.side_bytes = (ptrdiff_t)side_x * PIXEL_BYTES,
                 .stride = tile->input.stride,
                 .share = 1 / (float)(side_x * side_y)};
    for (; row < wide.height && ts_row_is_opaque(stage, tile, wide.y + row); row++) {
        rows.entering = ts_view_at(&tile->input, wide.x - 1, wide.y + row);
        rows.leaving = row < side_y ? zeros : rows.entering - side_y * rows.stride;
        filter_row(rows, (TsFloats *)sums,
                   ts_output_row(worker, tile, rect.y + ts_max(row + 1 - side_y, 0)));
    }
    *rows_done = ts_max(row + 1 - side_y, 0);
    return TS_OK;
}

#endif
