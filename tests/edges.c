/* What people rely on in Canny's edges and in normal maps, on one back end. */
#include <stdio.h>
#include <stdlib.h>

#include "filters/filters.h"
#include "tests/support/accuracy.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { SIDE = 301, MIDDLE = SIDE / 2 };

typedef double Shape(int x, int y);
typedef bool Check(const TsBackend *backend, TsError *error);

/* Tiles are small, and their seams meet no multiple of two. */
static Case case_of(const char *filter)
{
    TsLayer layer = {SIDE, SIDE, {.sample = TS_F32, .channels = 1, .curve = TS_CURVE_SRGB}};
    Case test = case_plain(ts_filter_find(filter), layer);
    test.tile = (TsSize){101, 77};
    return test;
}

/* The result lasts until the next call. */
static const TsView *filtered(const Case *test, const TsBackend *backend, Shape *shape)
{
    static Image result;
    image_free(&result);
    Image source = image_new(test->region, test->layer.format, 0);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            view_set(&source.view, x, y, 0, shape(x, y));
    TsError error;
    if (!case_run(test, backend, &source, &result, &error)) {
        puts(error.message);
        exit(EXIT_FAILURE);
    }
    image_free(&source);
    return &result.view;
}

static int count_edges(const TsView *edges, TsRect rect)
{
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += view_get(edges, x, y, 0) == 1;
    return count;
}

static double upright_step(int x, int y)
{
    return x >= MIDDLE && y >= 0 ? 0.7 : 0.2;
}

static double level_step(int x, int y)
{
    return 1 - upright_step(y, x);
}

static bool the_left_or_upper_of_a_tie_stays(const TsBackend *backend, TsError *error)
{
    Case test = case_of("canny");
    for (int step = 0; step < 6; step++) {
        double sigma = (const double[]){0, 1.4, 5}[step / 2];
        ts_set_number(&test.settings, "sigma", sigma);
        ts_set_number(&test.settings, "high", 0.05);
        const TsView *edges = filtered(&test, backend, step % 2 ? level_step : upright_step);
        TsRect line =
            step % 2 ? (TsRect){0, MIDDLE - 1, SIDE, 1} : (TsRect){MIDDLE - 1, 0, 1, SIDE};
        if (count_edges(edges, line) != SIDE || count_edges(edges, edges->rect) != SIDE)
            return ts_fail(error, "at sigma %g a step is not one line from border to border",
                           sigma);
    }
    return true;
}

static double slanted_step(int x, int y)
{
    return 0.5 + 0.3 * tanh(x - 100 - 0.3 * y);
}

static bool a_slanted_edge_is_thin(const TsBackend *backend, TsError *error)
{
    Case test = case_of("canny");
    const TsView *edges = filtered(&test, backend, slanted_step);
    for (int y = 0; y < SIDE; y++) {
        int near = count_edges(edges, (TsRect){(int)lround(99 + 0.3 * y), y, 3, 1});
        if (near < 1 || near > 2 || near != count_edges(edges, (TsRect){0, y, SIDE, 1}))
            return ts_fail(error, "row %d of a slanted edge is broken or thick", y);
    }
    return true;
}

static double ramp(int x, int y)
{
    return 0.5 + 0.02 * (x - MIDDLE) + 0.001 * (y - MIDDLE);
}

static bool a_ramp_has_no_edges(const TsBackend *backend, TsError *error)
{
    Case test = case_of("canny");
    ts_set_number(&test.settings, "high", 0);
    const TsView *edges = filtered(&test, backend, ramp);
    int count = count_edges(edges, (TsRect){MIDDLE - 15, 10, 30, SIDE - 20});
    return count == 0 || ts_fail(error, "rounding left %d edge pixels on a ramp", count);
}

/* A faint band that winds outward, with round ends, so that its outline is one closed curve. */
static double faint_spiral(int x, int y)
{
    const double pitch = 20, first = 1, last = 7;
    double dx = x - MIDDLE, dy = y - MIDDLE, phase = atan2(dy, dx) / (2 * M_PI);
    double turns = round(hypot(dx, dy) / pitch - phase) + phase;
    double distance = fmin(hypot(dx - first * pitch, dy), hypot(dx - last * pitch, dy));
    if (turns >= first && turns <= last)
        distance = fabs(hypot(dx, dy) - turns * pitch);
    return 0.5 - 0.07 * tanh(distance - 5);
}

static double spiral_with_strong_end(int x, int y)
{
    double strength = 1 + 2 * exp(-pow(hypot(x - MIDDLE - 20, y - MIDDLE) / 8, 2));
    return 0.43 + (faint_spiral(x, y) - 0.43) * strength;
}

static bool a_strong_end_keeps_a_whole_spiral(const TsBackend *backend, TsError *error)
{
    Case test = case_of("canny");
    int faint = count_edges(filtered(&test, backend, faint_spiral), test.region);
    int linked = count_edges(filtered(&test, backend, spiral_with_strong_end), test.region);
    ts_set_number(&test.settings, "high", ts_get_real(&test.settings, "low"));
    int all = count_edges(filtered(&test, backend, spiral_with_strong_end), test.region);
    /* A few candidates are specks beside the outline. */
    return (faint == 0 && all > 5000 && linked > all - 10) ||
           ts_fail(error, "of a spiral's %d pixels, %d stay, and %d without its strong end", all,
                   linked, faint);
}

/* In each, neighbours within 2e-7 of each other decide whether a weak edge hangs on. */
static const struct {
    const char *settings;
    TsLayer layer;
    Random photograph;
} close_calls[] = {
    {"canny sigma=16.4102701 low=0.002 high=0.00604665249 light=stored",
     {63, 34, {TS_U8, 3, TS_CURVE_LINEAR}},
     {0x267020e02f5644b3U}},
    {"canny sigma=37.4118167 low=0.00243708433 high=0.00411558268 border=mirror light=stored",
     {417, 213, {TS_U8, 1, TS_CURVE_SRGB}},
     {0x98622bb4124ce9deU}},
    {0},
};

static void move_diagonally(const TsView *view)
{
    for (int y = 0; y + 1 < view->rect.height; y++)
        for (int x = 0; x + 1 < view->rect.width; x++)
            for (int c = 0; c < view->format.channels; c++)
                view_set(view, x, y, c, view_get(view, x + 1, y + 1, c));
}

static bool close_calls_excuse_only_themselves(const TsBackend *backend, TsError *error)
{
    bool passed = true;
    for (int index = 0; passed && close_calls[index].settings; index++) {
        Case test = case_with(settings_read(close_calls[index].settings), close_calls[index].layer);
        test.pattern = PATTERN_PHOTOGRAPH;
        test.random = close_calls[index].photograph;
        Image source = case_paint(&test), result;
        Expectation expectation = expectation_new(&test, &source.view);
        passed = case_run(&test, backend, &source, &result, error) &&
                 expectation_is_met(&expectation, &result.view, error);
        if (passed) {
            move_diagonally(&result.view);
            passed = !expectation_is_met(&expectation, &result.view, NULL) ||
                     ts_fail(error, "the limit lets every edge move by a pixel");
        }
        expectation_free(&expectation);
        image_free(&source);
        image_free(&result);
    }
    return passed;
}

enum { RADIUS = 100 };

/* One unit of height is RADIUS pixels. */
static double hemisphere(int x, int y)
{
    return sqrt(fmax(1 - pow(hypot(x - MIDDLE, y - MIDDLE) / RADIUS, 2), 0));
}

static bool a_hemisphere_faces_outward(const TsBackend *backend, TsError *error)
{
    Case test = case_of("normal-map");
    ts_set_number(&test.settings, "strength", RADIUS / 2.0); /* a slope spans two pixels */
    for (int directx = 0; directx < 2; directx++) {
        ts_set_number(&test.settings, "flip-y", directx);
        const TsView *map = filtered(&test, backend, hemisphere);
        double wanted[3] = {0.3, directx ? -0.4 : 0.4,
                            sqrt(0.75)}; /* right of the centre, and above */
        for (int c = 0; c < 3; c++) {
            double normal = 2 * view_get(map, MIDDLE + 30, MIDDLE - 40, c) - 1;
            if (!(fabs(normal - wanted[c]) < 1e-3))
                return ts_fail(error, "with flip-y %d, axis %d is %g, not %g", directx, c, normal,
                               wanted[c]);
        }
    }
    return true;
}

static double texture(int x, int y)
{
    Random random = random_for(x % SIDE, "texture", y % SIDE);
    return random_real(&random, 0, 1);
}

static double rolled_texture(int x, int y)
{
    return texture(x + MIDDLE, y + MIDDLE);
}

static bool a_wrapped_map_has_no_seam(const TsBackend *backend, TsError *error)
{
    Case test = case_of("normal-map");
    ts_set_number(&test.settings, "border", TS_BORDER_WRAP);
    Image rolled = case_new_result(&test);
    view_copy(&rolled.view, filtered(&test, backend, rolled_texture), test.region);
    const TsView *map = filtered(&test, backend, texture);
    int differing = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int c = 0; c < 3; c++)
                differing += !(fabs(view_get(map, (x + MIDDLE) % SIDE, (y + MIDDLE) % SIDE, c) -
                                    view_get(&rolled.view, x, y, c)) < 1e-6);
    image_free(&rolled);
    return differing == 0 || ts_fail(error, "%d samples show where the seam was", differing);
}

int main(int argc, char **argv)
{
    Check *const checks[] = {
        the_left_or_upper_of_a_tie_stays,
        a_slanted_edge_is_thin,
        a_ramp_has_no_edges,
        a_strong_end_keeps_a_whole_spiral,
        close_calls_excuse_only_themselves,
        a_hemisphere_faces_outward,
        a_wrapped_map_has_no_seam,
        NULL,
    };
    int status = EXIT_SUCCESS;
    TsError error;
    for (const TsBackend *const *backend = backends_named(argc > 1 ? argv[1] : "cpu"); *backend;
         backend++)
        for (Check *const *check = checks; *check; check++)
            if (!(*check)(*backend, &error)) {
                printf("%s: %s\n", (*backend)->device, error.message);
                status = EXIT_FAILURE;
            }
    return status;
}
