/* A small box on opaque RGBA bytes, in one loop. What a row's window sums gain over those of the
 * row above fits 16 bits, and is a running total of the changes at the window's four corners. */
#include "cpu_fallback/box.h"

/* Up to here the sums are small enough for a float's reciprocal to round every mean correctly. */
enum { MOST_RADIUS = 31, PIXEL_BYTES = 4, HALF_VECTOR = TS_VECTOR_BYTES / 2 };

typedef uint8_t HalfBytes __attribute__((vector_size(HALF_VECTOR)));
typedef uint16_t PixelWords __attribute__((vector_size(sizeof(long long))));

typedef struct {
    const uint8_t *entering, *leaving; /* each at the pixel before the first window */
    ptrdiff_t side_bytes, stride;
    float share;
} Rows;

bool ts_box_suits_opaque_bytes(const TsStage *stage, TsFormat input)
{
    return input.sample == TS_U8 && input.channels == PIXEL_BYTES &&
           stage->load.transfer == TS_TRANSFER_NONE && stage->finish.kind == TS_FINISH_SMOOTH &&
           ts_max(stage->reach_x, stage->reach_y) <= MOST_RADIUS;
}

static inline TsWords widened(const uint8_t *bytes)
{
#if TS_VECTOR_BYTES == 64
    return (TsWords)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes));
#elif TS_VECTOR_BYTES == 32
    return (TsWords)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
#else
    HalfBytes half;
    memcpy(&half, bytes, sizeof half);
    return __builtin_convertvector(half, TsWords);
#endif
}

/* A pixel's words take two lanes of 32 bits. Each names a lane of the first vector, or a zero. */
#define FROM_PIXEL_BEFORE(lane) ((lane) & 2 ? (lane) - 2 : TS_LANES + (lane))
#define FROM_PAIR_BEFORE(lane) ((lane) & 4 ? ((lane) & 9) + 2 : TS_LANES + (lane))
#define FROM_FOUR_BEFORE(lane) ((lane) & 8 ? ((lane) & 1) + 6 : TS_LANES + (lane))
#define FROM_LAST_PIXEL(lane) (TS_LANES - 2 + (lane) % 2)
#define PIXELS(words, from)                                                                        \
    ((TsWords)__builtin_shufflevector((TsInts)(words), (TsInts){0}, TS_EACH_LANE(from)))

/* Each pixel becomes the sum of those up to it, and `before`, which moves on to the last. */
static inline TsWords running_totals(TsWords pixels, TsWords *before)
{
    pixels += PIXELS(pixels, FROM_PIXEL_BEFORE);
    pixels += PIXELS(pixels, FROM_PAIR_BEFORE);
    pixels += PIXELS(pixels, FROM_FOUR_BEFORE);
    TsWords totals = pixels + *before;
    *before += PIXELS(pixels, FROM_LAST_PIXEL);
    return totals;
}

static inline TsWords change_at(Rows rows, ptrdiff_t at)
{
    return widened(rows.entering + at) - widened(rows.leaving + at);
}

/* In every pixel: what the window before the first gains. */
static TsWords first_gain(Rows rows)
{
    PixelWords gain = {0};
    for (ptrdiff_t at = 0; at < rows.side_bytes; at += PIXEL_BYTES)
        gain += (PixelWords)((TsLongs)change_at(rows, at))[0];
    return (TsWords)((TsLongs){0} + (long long)gain);
}

/* Adds half a vector's gains to the sums of its even and of its odd samples; returns the means. */
static inline TsLongs means_after(TsWords gains, TsInts *sums, float share)
{
    const float rounder = 0x1p23f;
    sums[0] += (TsInts)((TsUints)gains << 16) >> 16;
    sums[1] += (TsInts)gains >> 16;
    TsUints even = (TsUints)(ts_to_floats(sums[0]) * share + rounder);
    TsUints odd = (TsUints)(ts_to_floats(sums[1]) * share + rounder);
    return (TsLongs)((even & UINT16_MAX) | odd << 16);
}

#define EVEN_BYTES(lane) 8 * (lane), 8 * (lane) + 2, 8 * (lane) + 4, 8 * (lane) + 6

static void filter_row(Rows rows, TsInts *sums, TsOutputRow out)
{
    TsWords before = first_gain(rows);
    for (ptrdiff_t done = 0; done < out.bytes; done += TS_VECTOR_BYTES) {
        __builtin_prefetch(rows.entering + rows.stride + done);
        TsLongs means[2];
        for (ptrdiff_t half = 0, at = done; half < 2; half++, at += HALF_VECTOR, sums += 2) {
            TsWords steps = change_at(rows, at + rows.side_bytes) - change_at(rows, at);
            means[half] = means_after(running_totals(steps, &before), sums, rows.share);
        }
        ts_output_write(out, done,
                        (TsFloats)__builtin_shufflevector((TsBytes)means[0], (TsBytes)means[1],
                                                          TS_EACH_LANE(EVEN_BYTES)));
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
        filter_row(rows, (TsInts *)sums, ts_output_row(tile, rect.y + ts_max(row + 1 - side_y, 0)));
    }
    *rows_done = ts_max(row + 1 - side_y, 0);
    return TS_OK;
}
