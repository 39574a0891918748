/* Each row takes two steps: down the columns, a smoothed sum and a difference; then along the row,
 * the difference of those sums and the smoothed sum of those differences. */
#include <float.h>

#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/opaque.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/stages/gradient/bytes.h"

enum { PIECE_PIXELS = 64 };

/* One row's working memory. The first two start `reach` pixels before the output. */
typedef struct {
    float *sums, *differences, *values;
    int width, channels;
    float noise;     /* a slope under this is rounding error, and has no direction */
    ptrdiff_t ahead; /* from the newest row of input to what is read next */
} Row;

typedef struct {
    TsFloats x, y;
} Slope;

/* taps[k] is the pixel k after the centre. */
TS_SPECIALISED TsFloats smooth(const TsGradient *weights, int reach, const float *const *taps,
                               ptrdiff_t i)
{
    TsFloats sum = weights->smooth[0] * ts_load(taps[0] + i);
    for (int k = 1; k <= reach; k++)
        sum += weights->smooth[k] * (ts_load(taps[k] + i) + ts_load(taps[-k] + i));
    return sum;
}

TS_SPECIALISED TsFloats difference(const TsGradient *weights, int reach, const float *const *taps,
                                   ptrdiff_t i)
{
    TsFloats sum = weights->difference[1] * (ts_load(taps[1] + i) - ts_load(taps[-1] + i));
    for (int k = 2; k <= reach; k++)
        sum += weights->difference[k] * (ts_load(taps[k] + i) - ts_load(taps[-k] + i));
    return sum;
}

static inline TsFloats magnitude(Slope slope)
{
    TsFloats square = slope.x * slope.x + slope.y * slope.y;
    TsInts overflowed = square > FLT_MAX;
    if (__builtin_expect(!ts_any(overflowed), true))
        return ts_sqrt(square);
    TsFloats x = slope.x * 0x1p-66f, y = slope.y * 0x1p-66f;
    return ts_select(overflowed, ts_sqrt(x * x + y * y) * 0x1p66f, ts_sqrt(square));
}

/* In turns: the first octant's angle by a polynomial, then reflected into place. */
static inline TsFloats direction(Slope slope, float noise)
{
    static const float arctangent[] = {0.15915482f,   -0.0530394639f, 0.0316273344f, -0.0214029404f,
                                       0.0132299859f, -0.0057869423f, 0.00121727333f};
    TsFloats x = ts_keep(~(ts_abs(slope.x) < noise), slope.x);
    TsFloats y = ts_keep(~(ts_abs(slope.y) < noise), slope.y);
    TsInts steep = ts_abs(y) > ts_abs(x);
    TsFloats ratio = ts_abs(ts_select(steep, x, y) / ts_select(steep, y, x));
    TsFloats turns = ratio * ts_polynomial(ratio * ratio, arctangent, 6);
    turns = ts_select(steep, 0.25f - turns, turns);
    turns = ts_select(x < 0, 0.5f - turns, turns);
    turns = ts_select(y < 0, 1 - turns, turns);
    return ts_keep(((x != 0) | (y != 0)) & (turns != 1), turns);
}

static inline void store_normals(Slope slope, const TsGradient *gradient, float *out)
{
    Slope tilt = {slope.x * -gradient->gain, slope.y * gradient->gain_y};
    TsFloats z = 0.5f / magnitude((Slope){magnitude(tilt), ts_splat(1)});
    TsFloats red = 0.5f + tilt.x * z, green = 0.5f + tilt.y * z, blue = 0.5f + z;
    for (ptrdiff_t lane = 0; lane < TS_LANES; lane++) {
        out[3 * lane] = red[lane];
        out[3 * lane + 1] = green[lane];
        out[3 * lane + 2] = blue[lane];
    }
}

TS_SPECIALISED void along_row(TsGradient gradient, int reach, TsGradientComponent shown, Row row)
{
    const float *sums[2 * TS_MAX_GRADIENT_REACH + 1], *differences[2 * TS_MAX_GRADIENT_REACH + 1];
    for (ptrdiff_t k = 0; k <= 2 * (ptrdiff_t)reach; k++) {
        sums[k] = row.sums + k * row.channels;
        differences[k] = row.differences + k * row.channels;
    }
    float unit = 1 / gradient.divisor, gain = gradient.gain * unit;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)row.width * row.channels; i += TS_LANES) {
        Slope slope = {difference(&gradient, reach, sums + reach, i),
                       smooth(&gradient, reach, differences + reach, i)};
        if (shown == TS_GRADIENT_MAGNITUDE)
            ts_store(row.values + i, gain * magnitude(slope));
        else if (shown == TS_GRADIENT_X || shown == TS_GRADIENT_Y)
            ts_store(row.values + i, gain / 2 * (shown == TS_GRADIENT_X ? slope.x : slope.y));
        else if (shown == TS_GRADIENT_DIRECTION)
            ts_store(row.values + i, direction(slope, row.noise));
        else
            store_normals((Slope){slope.x * unit, slope.y * unit}, &gradient, row.values + 3 * i);
    }
}

TS_SPECIALISED void filter_row_as(TsGradient gradient, int reach, const float *const *input,
                                  Row row)
{
    /* A copy of its own, which no store below can be taken to change. */
    const float *rows[2 * TS_MAX_GRADIENT_REACH + 1];
    memcpy((void *)rows, (const void *)input, (2 * reach + 1) * sizeof *rows);
    for (int i = 0; i < (row.width + 2 * reach) * row.channels; i += TS_LANES) {
        __builtin_prefetch(rows[2 * (ptrdiff_t)reach] + row.ahead + i);
        TsFloats sum = smooth(&gradient, reach, rows + reach, i);
        TsFloats change = difference(&gradient, reach, rows + reach, i);
        if (gradient.component != TS_GRADIENT_Y)
            ts_store(row.sums + i, sum);
        if (gradient.component != TS_GRADIENT_X)
            ts_store(row.differences + i, change);
    }
    if (gradient.component == TS_GRADIENT_MAGNITUDE)
        along_row(gradient, reach, TS_GRADIENT_MAGNITUDE, row);
    else if (gradient.component == TS_GRADIENT_X)
        along_row(gradient, reach, TS_GRADIENT_X, row);
    else if (gradient.component == TS_GRADIENT_Y)
        along_row(gradient, reach, TS_GRADIENT_Y, row);
    else
        along_row(gradient, reach, gradient.component, row);
}

static void filter_row(const TsStage *stage, const float *const *rows, const Row *row)
{
    if (stage->reach_x == 1)
        filter_row_as(stage->gradient, 1, rows, *row);
    else
        filter_row_as(stage->gradient, TS_MAX_GRADIENT_REACH, rows, *row);
}

static bool begin_row(Row *row, TsWorker *worker, const TsStage *stage, TsFormat input, int width)
{
    int channels = ts_working_channels(stage->load, input), wide = width + 2 * stage->reach_x;
    bool whole_codes = input.sample == TS_U8 && stage->load.transfer == TS_TRANSFER_NONE;
    *row = (Row){
        .sums = ts_take_rows(worker, wide * channels, 1),
        .differences = ts_take_rows(worker, wide * channels, 1),
        .values = ts_take_rows(worker, width * ts_max(channels, 3), 1),
        .width = width,
        .channels = channels,
        .noise = whole_codes ? 1e-6f * stage->gradient.divisor : 0,
    };
    return row->sums && row->differences && row->values;
}

static TsStatus run_on_working_values(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int reach = stage->reach_x;
    TsRect rect = tile->output.rect, wide = ts_rect_grow(rect, reach, reach);
    Row row;
    TsRing ring;
    if (!begin_row(&row, worker, stage, tile->input.format, rect.width) ||
        !ts_ring_begin(&ring, worker, stage, &tile->input, wide, 2 * reach + 1))
        return TS_NO_MEMORY;

    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const float *rows[2 * TS_MAX_GRADIENT_REACH + 1];
        ts_ring_rows(&ring, y - reach, 2 * reach + 1, rows);
        filter_row(stage, rows, &row);
        ts_store_row(stage, tile, rect.x, y, rect.width, row.values);
    }
    return TS_OK;
}

/* All the finishing that opaque floats need. */
static void write_piece(TsOutputRow out, ptrdiff_t start, Row piece, float offset)
{
    TsInts alphas = ts_has_alpha(piece.channels) ? ts_alpha_lanes(piece.channels) : (TsInts){0};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)piece.width * piece.channels; i += TS_LANES)
        ts_output_write(out, (start * piece.channels + i) * (ptrdiff_t)sizeof(float),
                        ts_select(alphas, ts_splat(1), ts_load(piece.values + i) + offset));
}

/* A piece at a time, so that reading memory overlaps writing it, and the sums stay in cache. */
static void filter_opaque_row(const TsStage *stage, const TsTile *tile, int y, Row piece,
                              TsOutputRow out)
{
    TsRect rect = tile->output.rect;
    int reach = stage->reach_x;
    piece.ahead = tile->input.stride / (ptrdiff_t)sizeof(float);
    for (int done = 0; done < rect.width; done += PIECE_PIXELS) {
        const float *rows[2 * TS_MAX_GRADIENT_REACH + 1];
        for (int k = 0; k <= 2 * reach; k++)
            rows[k] = (const float *)ts_view_at(&tile->input, rect.x + done - reach, y - reach + k);
        piece.width = ts_min(rect.width - done, PIECE_PIXELS);
        filter_row(stage, rows, &piece);
        write_piece(out, done, piece, stage->store.offset);
    }
}

static TsStatus run_on_opaque_floats(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                                     int *rows_done)
{
    TsRect rect = tile->output.rect;
    int reach = stage->reach_x, row = -2 * reach;
    Row piece;
    if (!begin_row(&piece, worker, stage, tile->input.format, PIECE_PIXELS))
        return TS_NO_MEMORY;
    for (; row < rect.height && ts_row_is_opaque(stage, tile, rect.y + row + reach); row++)
        if (row >= 0)
            filter_opaque_row(stage, tile, rect.y + row, piece,
                              ts_output_row(worker, tile, rect.y + row));
    *rows_done = ts_max(row, 0);
    return TS_OK;
}

static bool suits_opaque_floats(const TsStage *stage, TsFormat input)
{
    return input.sample == TS_F32 && stage->load.transfer == TS_TRANSFER_NONE &&
           stage->store.pattern == TS_STORE_OFFSET;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (ts_gradient_suits_bytes(stage, tile->input.format))
        return ts_run_by_opacity(worker, stage, tile, ts_gradient_of_bytes, run_on_working_values);
    if (suits_opaque_floats(stage, tile->input.format))
        return ts_run_by_opacity(worker, stage, tile, run_on_opaque_floats, run_on_working_values);
    return run_on_working_values(worker, stage, tile);
}

static double cost(const TsStage *stage)
{
    if (ts_gradient_suits_bytes(stage, stage->input_format))
        return 0.35;
    return stage->gradient.component >= TS_GRADIENT_DIRECTION ? 1.2 : 0.8;
}

TS_CPU_METHOD(gradient) = {run, cost};
