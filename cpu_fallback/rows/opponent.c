#include "cpu_fallback/rows/opponent.h"

#include "cpu_fallback/rows/store.h"

/* Lane `lane` of channel C lies in the first two of three vectors of pixels, or else in the last.
 */
#define AT(lane, C) (3 * (lane) + (C))
#define FROM_FIRST(lane, C) (AT(lane, C) % (2 * TS_LANES))
#define FROM_LAST(lane, C) (AT(lane, C) < 2 * TS_LANES ? (lane) : AT(lane, C) - TS_LANES)

/* Lane `lane` of vector V of the pixels is red or green, or else blue. */
#define SAMPLE(lane, V) ((V) * TS_LANES + (lane))
#define FROM_RED_GREEN(lane, V) (SAMPLE(lane, V) / 3 + SAMPLE(lane, V) % 3 % 2 * TS_LANES)
#define FROM_BLUE(lane, V) (SAMPLE(lane, V) % 3 < 2 ? (lane) : TS_LANES + SAMPLE(lane, V) / 3)

#define FOUR(f, first, N) f((first), N), f((first) + 1, N), f((first) + 2, N), f((first) + 3, N)
#if TS_VECTOR_BYTES == 64
#define LANES(f, N) FOUR(f, 0, N), FOUR(f, 4, N), FOUR(f, 8, N), FOUR(f, 12, N)
#elif TS_VECTOR_BYTES == 32
#define LANES(f, N) FOUR(f, 0, N), FOUR(f, 4, N)
#else
#define LANES(f, N) FOUR(f, 0, N)
#endif

#define PICK(a, b, c, first, then, N)                                                              \
    __builtin_shufflevector(__builtin_shufflevector(a, b, LANES(first, N)), c, LANES(then, N))

void ts_load_opponents(const TsView *view, int x, int y, int count, float *out, ptrdiff_t pitch)
{
    const float *pixels = (const float *)ts_view_at(view, x, y);
    if (view->format.channels == 1) {
        memcpy(out, pixels, ts_round_up(count, TS_LANES) * sizeof *out);
        return;
    }
    for (ptrdiff_t i = 0; i < count; i += TS_LANES, pixels += 3 * TS_LANES) {
        TsFloats a = ts_load(pixels), b = ts_load(pixels + TS_LANES);
        TsFloats c = ts_load(pixels + 2 * TS_LANES);
        TsFloats red = PICK(a, b, c, FROM_FIRST, FROM_LAST, 0);
        TsFloats green = PICK(a, b, c, FROM_FIRST, FROM_LAST, 1);
        TsFloats blue = PICK(a, b, c, FROM_FIRST, FROM_LAST, 2);
        ts_store(out + i, TS_OPPONENT_0 * (red + blue + green));
        ts_store(out + pitch + i, TS_OPPONENT_1 * (red - blue));
        ts_store(out + 2 * pitch + i, TS_OPPONENT_2 * (red + blue - 2 * green));
    }
}

static void add_colours(const float *pixels, const float *changes, ptrdiff_t pitch, float *out)
{
    TsFloats grey = TS_OPPONENT_0 * ts_load(changes),
             warm = TS_OPPONENT_1 * ts_load(changes + pitch);
    TsFloats purple = TS_OPPONENT_2 * ts_load(changes + 2 * pitch);
    TsFloats red = grey + purple + warm, green = grey - 2 * purple, blue = grey + purple - warm;
    TsFloats samples[3] = {PICK(red, green, blue, FROM_RED_GREEN, FROM_BLUE, 0),
                           PICK(red, green, blue, FROM_RED_GREEN, FROM_BLUE, 1),
                           PICK(red, green, blue, FROM_RED_GREEN, FROM_BLUE, 2)};
    for (ptrdiff_t v = 0; v < 3; v++)
        ts_store(out + v * TS_LANES, ts_load(pixels + v * TS_LANES) + samples[v]);
}

void ts_store_changed(const TsStage *stage, const TsTile *tile, int y, const float *changes,
                      ptrdiff_t pitch, float *values)
{
    TsRect rect = tile->output.rect;
    const float *pixels = (const float *)ts_view_at(&tile->input, rect.x, y);
    for (ptrdiff_t i = 0; i < rect.width; i += TS_LANES) {
        if (stage->channels == 1)
            ts_store(values + i, ts_load(pixels + i) + ts_load(changes + i));
        else
            add_colours(pixels + 3 * i, changes + i, pitch, values + 3 * i);
    }
    ts_store_row(stage, tile, rect.x, y, rect.width, values);
}
