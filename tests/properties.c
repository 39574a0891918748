/* What must hold of every filter, whatever its formula. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/accuracy.h"
#include "tests/support/trials.h"

typedef bool Property(Case *test, const TsBackend *backend, TsError *error);

/* A case that has been run. */
typedef struct {
    Image source, result;
    bool *fixed; /* the result's pixels that must come out the same again; at first all */
} Outcome;

/* Changes the case or its layer in a way that must not matter. */
typedef void Change(Case *test, Outcome *outcome);

static TsRect whole_layer(const Case *test)
{
    return (TsRect){0, 0, test->layer.width, test->layer.height};
}

static bool survives(Case *test, const TsBackend *backend, Change *change, Likeness likeness,
                     TsError *error)
{
    size_t area = (size_t)ts_rect_area(whole_layer(test));
    test->region = whole_layer(test);
    set_if_present(&test->settings, "threshold", 0); /* at which rounding could tip the result */
    Outcome first = {case_paint(test)};
    Image second = {0};
    bool passed = case_run(test, backend, &first.source, &first.result, error);
    if (passed) {
        first.fixed = memset(must_allocate(area, sizeof(bool)), true, area);
        change(test, &first);
        Expectation expectation =
            expectation_like(test, &first.source.view, &first.result.view, likeness);
        expectation.known = first.fixed;
        passed = case_run(test, backend, &first.source, &second, error) &&
                 expectation_is_met(&expectation, &second.view, error);
        expectation_free(&expectation);
    }
    image_free(&first.source);
    image_free(&first.result);
    image_free(&second);
    return passed;
}

static void cut_up(Case *test, Outcome *outcome)
{
    (void)outcome;
    case_draw_tile(test);
}

static bool tiled_equals_whole(Case *test, const TsBackend *backend, TsError *error)
{
    test->tile = (TsSize){1 << 14, 1 << 14};
    test->tile_origin_x = test->tile_origin_y = 0;
    return survives(test, backend, cut_up, WITHIN_ROUNDING, error);
}

static double draw_wild_value(Random *random)
{
    static const double values[] = {NAN, INFINITY, -INFINITY, 1e8, -1e20, 3e38};
    return values[random_int(random, 0, sizeof values / sizeof *values - 1)];
}

static void repaint_hidden(Case *test, Outcome *outcome)
{
    int colours = ts_colour_channels(test->layer.format.channels);
    for (int y = 0; y < test->layer.height; y++)
        for (int x = 0; x < test->layer.width; x++)
            for (int c = 0; c < colours && view_get(&outcome->source.view, x, y, colours) == 0; c++)
                view_set(&outcome->source.view, x, y, c, draw_wild_value(&test->random));
}

static bool hidden_colour_never_shows(Case *test, const TsBackend *backend, TsError *error)
{
    test->layer.format.channels += !ts_has_alpha(test->layer.format.channels);
    test->cover = test->cover == COVER_OPAQUE ? COVER_HOLES : test->cover;
    return survives(test, backend, repaint_hidden, WITHIN_ROUNDING, error);
}

/* How far the contract lets a pixel's influence go. */
static TsSize promised_reach(const Case *test)
{
    const TsSettings *settings = &test->settings;
    if (case_is_of(test, "convolve") || case_is_of(test, "clarity") || case_is_approximated(test))
        return ts_plan_reach(case_plan(test));
    if (case_is_of(test, "lens") || case_is_of(test, "motion") ||
        ts_map_index(settings->filter) >= 0)
        return ts_plan_reach(case_plan(test)); /* tests/stages/lens.c has their shapes */
    if (case_is_of(test, "gaussian"))
        return (TsSize){(int)(6 * ts_get_real(settings, "sigma-x") + 1),
                        (int)(6 * ts_get_real(settings, "sigma-y") + 1)};
    if (case_is_of(test, "box"))
        return (TsSize){ts_get_int(settings, "radius-x") + ts_get_int(settings, "step-x") / 2,
                        ts_get_int(settings, "radius-y") + ts_get_int(settings, "step-y") / 2};
    if (case_is_of(test, "high-pass")) {
        double size = ts_get_real(settings, "size");
        int reach = setting_is(settings, "background", "gaussian") ? (int)(6 * size + 1)
                    : setting_is(settings, "background", "median") ? (int)round(size)
                                                                   : 2 * (int)round(size);
        return (TsSize){reach, reach};
    }
    double sigma = setting_or_zero(settings, "sigma") + setting_or_zero(settings, "texture");
    if (case_is_of(test, "ridges"))
        sigma *= pow(M_SQRT2, ts_get_int(settings, "scales") - 1);
    int square = (int)setting_or_zero(settings, "radius") * (case_is_of(test, "guided") ? 2 : 1) +
                 (int)ceil(3 * setting_or_zero(settings, "sigma-space")) +
                 (sigma > 0 ? (int)(6 * sigma + 1) : 0);
    if (settings->filter->family == TS_FAMILY_GRADIENT)
        square += setting_is(settings, "operator", "smooth5") || case_is_of(test, "canny") ? 2 : 1;
    return (TsSize){square, square};
}

static int axis_distance(const Case *test, int from, int to, int size)
{
    int direct = abs(from - to);
    return setting_border(&test->settings) == TS_BORDER_WRAP ? ts_min(direct, size - direct)
                                                             : direct;
}

static void plant_wild_value(Case *test, Outcome *outcome)
{
    TsLayer layer = test->layer;
    int wild_x = random_int(&test->random, 0, layer.width - 1);
    int wild_y = random_int(&test->random, 0, layer.height - 1);
    int channel = random_int(&test->random, 0, layer.format.channels - 1);
    view_set(&outcome->source.view, wild_x, wild_y, channel, draw_wild_value(&test->random));
    TsSize reach = promised_reach(test);
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++)
            outcome->fixed[y * layer.width + x] =
                axis_distance(test, x, wild_x, layer.width) > reach.width ||
                axis_distance(test, y, wild_y, layer.height) > reach.height;
}

/* Hysteresis reaches across the layer, but not round its edges. */
static void forgo_hysteresis(Case *test)
{
    set_if_present(&test->settings, "high", setting_or_zero(&test->settings, "low"));
}

static bool wild_values_stay_within_reach(Case *test, const TsBackend *backend, TsError *error)
{
    if (sample_top(test->layer.format.sample) > 0)
        test->layer.format.sample = TS_F32;
    forgo_hysteresis(test);
    return survives(test, backend, plant_wild_value, WITHIN_ROUNDING, error);
}

typedef struct {
    bool flip_x, flip_y, transpose;
    int shift_x, shift_y;
} Motion;

static void move(Image *image, Motion motion, int padding)
{
    TsRect from = image->view.rect;
    TsRect to = motion.transpose ? (TsRect){0, 0, from.height, from.width} : from;
    Image moved = image_new(to, image->view.format, padding);
    for (int y = 0; y < from.height; y++)
        for (int x = 0; x < from.width; x++) {
            int u = ((motion.flip_x ? from.width - 1 - x : x) + motion.shift_x) % from.width;
            int v = ((motion.flip_y ? from.height - 1 - y : y) + motion.shift_y) % from.height;
            memcpy(ts_view_at(&moved.view, motion.transpose ? v : u, motion.transpose ? u : v),
                   ts_view_at(&image->view, x, y), (size_t)ts_pixel_bytes(image->view.format));
        }
    image_free(image);
    *image = moved;
}

static void transpose_case(Case *test)
{
    TsValue *values = test->settings.values;
    for (int index = 0; test->settings.filter->params[index]; index++)
        if (test->settings.filter->params[index]->axis == TS_AXIS_X) {
            TsValue along_x = values[index];
            values[index] = values[index + 1];
            values[index + 1] = along_x;
        }
    test->layer = (TsLayer){test->layer.height, test->layer.width, test->layer.format};
    test->tile = (TsSize){test->tile.height, test->tile.width};
    test->region = whole_layer(test);
}

static void turn_over(Case *test, Outcome *outcome)
{
    int way = random_int(&test->random, 1, 7);
    if (case_is_of(test, "clarity"))
        way = 4; /* its pyramid starts from the layer's corner */
    Motion motion = {way & 1, way & 2, way & 4};
    move(&outcome->source, motion, test->source_padding);
    move(&outcome->result, motion, 0);
    if (motion.transpose)
        transpose_case(test);
}

/* Steps count from the layer's corner. */
static void forgo_steps(Case *test)
{
    set_if_present(&test->settings, "step-x", 1);
    set_if_present(&test->settings, "step-y", 1);
}

static bool flips_and_transposes_commute(Case *test, const TsBackend *backend, TsError *error)
{
    if (case_is_of(test, "canny") || case_is_of(test, "normal-map"))
        return true; /* both tell left from right */
    if (ts_map_index(test->settings.filter) >= 0 || case_is_of(test, "motion"))
        return true; /* and so do these */
    set_if_present(&test->settings, "blades", 0);
    forgo_steps(test);
    set_if_present(&test->settings, "component", TS_GRADIENT_MAGNITUDE);
    if (case_is_of(test, "convolve"))
        ts_set_text(&test->settings, "kernel", "1 -2 1; -2 9 -2; 1 -2 1");
    return survives(test, backend, turn_over, WITHIN_ACCURACY, error);
}

static void shift(Case *test, Outcome *outcome)
{
    Motion motion = {0};
    motion.shift_x = random_int(&test->random, 0, test->layer.width);
    motion.shift_y = random_int(&test->random, 0, test->layer.height);
    move(&outcome->source, motion, test->source_padding);
    move(&outcome->result, motion, 0);
}

static bool wrap_commutes_with_shifts(Case *test, const TsBackend *backend, TsError *error)
{
    if (ts_map_index(test->settings.filter) >= 0 || case_is_of(test, "clarity"))
        return true; /* the map or the pyramid would stay behind */
    forgo_steps(test);
    forgo_hysteresis(test);
    ts_set_number(&test->settings, "border", TS_BORDER_WRAP);
    return survives(test, backend, shift, WITHIN_ACCURACY, error);
}

/* Floats may differ by their rounding. Integers may not, until a gain makes that a visible size. */
static double flatness_allowed(const Case *test)
{
    double noise = 2e-6 * case_gain(test), top = sample_top(test->layer.format.sample);
    if (top == 0)
        return noise;
    const double steepest_curve = 12.92;
    return case_is_of(test, "laplacian") && noise * top > 0.5 ? noise + steepest_curve / top : 0;
}

static bool is_flat(const Case *test, const TsView *source, const TsView *result, TsError *error)
{
    double allowed = flatness_allowed(test) + case_rounding(test, source);
    Picture values = working_values(test, result);
    const double *first = values.values, *sample = first;
    const double *end = first + ts_rect_area(values.rect) * values.channels;
    if (setting_is(&test->settings, "component", "direction") && *first != 0)
        allowed = -1;
    while (sample < end && fabs(*sample - first[(sample - first) % values.channels]) <= allowed)
        sample++;
    bool flat = sample == end ||
                ts_fail(error, "sample %d is %.9g, and the first pixel's %.9g",
                        (int)(sample - first), *sample, first[(sample - first) % values.channels]);
    picture_free(&values);
    return flat;
}

static bool flat_stays_flat(Case *test, const TsBackend *backend, TsError *error)
{
    if (setting_border(&test->settings) == TS_BORDER_ZERO)
        ts_set_number(&test->settings, "border", TS_BORDER_CLAMP);
    test->region = whole_layer(test);
    test->pattern = PATTERN_FLAT;
    Image source = case_paint(test), result;
    bool passed = case_run(test, backend, &source, &result, error) &&
                  is_flat(test, &source.view, &result.view, error);
    image_free(&source);
    image_free(&result);
    return passed;
}

static const struct {
    const char *name;
    Property *holds;
    bool needs_formula; /* tests/restoration.c has wild values for the others */
} properties[] = {
    {"tiled equals whole", tiled_equals_whole},
    {"flat stays flat", flat_stays_flat},
    {"hidden colour never shows", hidden_colour_never_shows},
    {"wild values stay within reach", wild_values_stay_within_reach, true},
    {"flips and transposes commute", flips_and_transposes_commute, true},
    {"wrap commutes with shifts", wrap_commutes_with_shifts, true},
    {0},
};

static bool all_hold(Case *test, const TsBackend *const *backends, TsError *error)
{
    int count = 1;
    while (backends[count])
        count++;
    const TsBackend *backend = backends[random_int(&test->random, 0, count - 1)];
    const Case drawn = *test;
    for (int index = 0; properties[index].name; index++) {
        *test = drawn;
        if (properties[index].needs_formula && filter_restores(test->settings.filter))
            continue;
        if (!properties[index].holds(test, backend, error))
            return blame(properties[index].name, error) || blame(backend->device, error);
    }
    return true;
}

int main(int argc, char **argv)
{
    return run_trials(argc, argv, 20, all_hold);
}
