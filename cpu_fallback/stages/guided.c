/* Two rounds of window sums, streamed: the first fits a line in each window, and the second
 * averages the lines. In both, a pixel's terms are two planes, each multiplied by its alpha, and
 * the first plane's alpha channel holds alpha itself. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    int channels;
    TsWindowSums moments, lines;
    float *pixels, *alphas, *values;
    double *weights;
    float *ring; /* a window's rows of the lines' terms, and one more: slopes, then intercepts */
    size_t ring_pitch;
} Guided;

/* Loads straight colour, and each sample's alpha. In alpha's own channel the colour is 1, and under
 * alpha 0 it is 0. Returns the number of samples. */
/* The window's best line: colour becomes slope * colour + intercept. */
typedef struct {
    double slope, intercept;
} Line;

/* From a window's sums of alpha, alpha c and alpha c^2. The variance cancels too badly for floats.
 */
static inline Line fit_line(double weight, double sum, double squares, double epsilon)
{
    double spread = squares * weight - sum * sum; /* the variance times weight^2 */
    double damping = epsilon * weight;
    double scale = damping / ((spread < 0 ? 0 : spread) + damping * weight);
    return (Line){1 - scale * weight, scale * sum};
}

static int load(const Guided *guided, TsRect rect, int y)
{
    int channels = guided->channels, count = rect.width * channels;
    float *pixels = guided->pixels, *alphas = guided->alphas;
    ts_load_row(guided->stage->load, &guided->tile->input, rect.x, y, rect.width, pixels);
    for (int i = 0; ts_has_alpha(channels) && i < count; i += TS_LANES) {
        TsFloats pixel = ts_load(pixels + i), alpha = ts_spread_alpha(pixel, channels);
        ts_store(alphas + i, alpha);
        ts_store(pixels + i,
                 ts_select(ts_alpha_lanes(channels), ts_splat(1), ts_keep(alpha != 0, pixel)));
    }
    return count;
}

TS_SPECIALISED void spread_alpha(const double *restrict sums, int channels, int count,
                                 double *restrict out)
{
    for (ptrdiff_t i = 0; i < count; i += channels)
        for (int channel = 0; channel < channels; channel++)
            out[i + channel] = sums[i + channels - 1];
}

/* Each sample's window's sum of alpha. */
static const double *weigh(const Guided *guided, const double *sums, int count)
{
    if (guided->channels == 2)
        spread_alpha(sums, 2, count, guided->weights);
    else if (guided->channels == 4)
        spread_alpha(sums, 4, count, guided->weights);
    return guided->weights;
}

static void moment_terms(const TsWindowSums *sums, int y, double *restrict row)
{
    const Guided *guided = sums->context;
    int count = load(guided, ts_rect_grow(sums->output, sums->radius_x, 0), y);
    double *squares = row + sums->pitch;
    for (int i = 0; i < count; i++) {
        row[i] = (double)guided->alphas[i] * guided->pixels[i];
        squares[i] = row[i] * guided->pixels[i];
    }
}

static float *ring_row(const Guided *guided, int row)
{
    return guided->ring + row % (2 * guided->lines.radius_y + 2) * 2 * guided->ring_pitch;
}

static void fit_next_lines(Guided *guided)
{
    TsRect rect = guided->moments.output;
    int row = guided->moments.rows_done, channels = guided->channels;
    const double *sums = ts_window_sums_next(&guided->moments);
    const double *squares = sums + guided->moments.pitch;
    int count = ts_has_alpha(channels) ? load(guided, rect, rect.y + row) : rect.width * channels;
    const double *weights = weigh(guided, sums, count);
    double epsilon = guided->stage->guided.epsilon;
    float *restrict slopes = ring_row(guided, row), *restrict intercepts =
                                                        slopes + guided->ring_pitch;
    for (int i = 0; i < count; i++) {
        Line line = fit_line(weights[i], sums[i], squares[i], epsilon);
        float alpha = guided->alphas[i];
        slopes[i] = alpha == 0 ? 0 : alpha * (float)line.slope;
        intercepts[i] = alpha == 0 ? 0 : alpha * (float)line.intercept;
    }
    for (int i = channels - 1; ts_has_alpha(channels) && i < count; i += channels)
        slopes[i] = guided->alphas[i];
}

static void line_terms(const TsWindowSums *sums, int y, double *restrict row)
{
    const Guided *guided = sums->context;
    TsRect rect = guided->moments.output;
    const float *slopes = ring_row(guided, y - rect.y), *intercepts = slopes + guided->ring_pitch;
    for (int i = 0; i < rect.width * guided->channels; i++) {
        row[i] = slopes[i];
        row[sums->pitch + i] = intercepts[i];
    }
}

static void apply_next_lines(Guided *guided, int y)
{
    TsRect rect = guided->lines.output;
    const double *slopes = ts_window_sums_next(&guided->lines);
    const double *intercepts = slopes + guided->lines.pitch;
    int count = rect.width * guided->channels;
    const double *weights = weigh(guided, slopes, count);
    float *restrict values = guided->values;
    ts_load_row(guided->stage->load, &guided->tile->input, rect.x, y, rect.width, values);
    for (int i = 0; i < count; i++) {
        float weight = (float)weights[i];
        float total = (float)(slopes[i] * values[i] + intercepts[i]);
        values[i] = weight == 0 ? values[i] : total / weight;
    }
    ts_store_row(guided->stage, guided->tile, rect.x, y, rect.width, values);
}

static bool begin(Guided *guided, TsWorker *worker)
{
    int radius = guided->stage->guided.radius, side = 2 * radius + 1;
    TsRect rect = guided->tile->output.rect, middle = ts_rect_grow(rect, radius, radius);
    int channels = guided->channels, count = (middle.width + 2 * radius) * channels;
    guided->moments = (TsWindowSums){middle, radius, radius, channels, 2, moment_terms, guided};
    guided->lines = (TsWindowSums){rect, radius, radius, channels, 2, line_terms, guided};
    guided->moments.bounded = guided->lines.bounded = guided->tile->input.format.sample != TS_F32;
    guided->pixels = ts_take_rows(worker, count, 3);
    guided->weights = ts_arena_take(worker->arena, &ts_heap, count * sizeof(double));
    guided->ring = ts_take_rows(worker, middle.width * channels, 2 * (side + 1));
    guided->ring_pitch = ts_row_pitch(middle.width * channels);
    if (!guided->pixels || !guided->weights || !guided->ring)
        return false;

    guided->alphas = guided->pixels + ts_row_pitch(count);
    guided->values = guided->alphas + ts_row_pitch(count);
    for (int i = 0; i < count; i++) { /* these stand if there is no alpha */
        guided->alphas[i] = 1;
        guided->weights[i] = side * side;
    }
    return ts_window_sums_begin(&guided->moments, worker) &&
           ts_window_sums_begin(&guided->lines, worker);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Guided guided = {stage, tile, tile->input.format.channels};
    if (!begin(&guided, worker))
        return TS_NO_MEMORY;
    TsRect rect = guided.moments.output;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        fit_next_lines(&guided);
        if (y - stage->guided.radius >= tile->output.rect.y)
            apply_next_lines(&guided, y - stage->guided.radius);
        if (!ts_keep_going_after(worker, rect, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 8;
}

TS_CPU_METHOD(guided) = {run, cost, ts_window_tile};
