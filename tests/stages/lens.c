/* What lens, motion and depth-of-field promise of points of light, of edges in depth, and of holes
 * in a map. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

typedef double Painter(int x, int y);

static const TsBackend *backend;
static const char *latest_settings;

/* Everything is painted around this pixel. */
static int middle_x, middle_y;

static Image painted(TsRect rect, int channels, Painter *painter)
{
    Image image = image_new(rect, (TsFormat){TS_F32, channels, TS_CURVE_LINEAR}, 0);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            double value = painter(x - middle_x, y - middle_y);
            view_set(&image.view, x, y, 0, value);
            if (channels == 2) /* a map, in which -1 stands for transparent */
                view_set(&image.view, x, y, 1, value != -1);
        }
    return image;
}

/* Of a grey layer that reaches this far from its middle. */
static Image filtered(const char *settings, TsSize reach, Painter *picture, Painter *depth)
{
    TsLayer layer = {2 * reach.width + 1, 2 * reach.height + 1, {TS_F32, 1, TS_CURVE_LINEAR}};
    Case test = case_with(settings_read(latest_settings = settings), layer);
    middle_x = reach.width, middle_y = reach.height;
    Image source = painted(test.region, 1, picture), result = case_new_result(&test);
    Image map = depth ? painted(test.region, 2, depth) : (Image){0};
    TsJob job = case_job(&test, &source, &result);
    job.sources[TS_MAP_PORT] = (TsPixels){map.view};
    TsError error;
    if (!CHECK(run_on(backend, job, &error)))
        puts(error.message);
    image_free(&source);
    image_free(&map);
    return result;
}

static double at(const Image *image, int x, int y)
{
    return view_get(&image->view, middle_x + x, middle_y + y, 0);
}

static void check_at_most(double found, double allowed, const char *what)
{
    if (!CHECK(found <= allowed))
        printf("  %s, on %s: %s is %g, where %g is allowed\n", latest_settings, backend->device,
               what, found, allowed);
}

/* Unlike fmax, it keeps a NaN. */
static double worse(double worst, double error)
{
    return fabs(error) > worst || isnan(error) ? fabs(error) : worst;
}

static double sun(int x, int y)
{
    return x || y ? 0 : 1e6;
}

static double lone_nan(int x, int y)
{
    return x || y ? 0.25 : NAN;
}

static double far_away(int x, int y)
{
    (void)x, (void)y;
    return 0;
}

/* How far a pixel lies beyond the edge of what the settings make of a point in the middle. */
static double beyond_edge(const TsSettings *settings, int x, int y)
{
    double turn = ts_get_real(settings, "angle") * M_PI / 180;
    if (strcmp(settings->filter->name, "motion") == 0)
        return fmax(fabs(x * cos(turn) + y * sin(turn)) - ts_get_real(settings, "length") / 2,
                    fabs(y * cos(turn) - x * sin(turn)));
    int blades = ts_get_int(settings, "blades");
    double distance = blades ? 0 : hypot(x, y);
    for (int side = 0; side < blades; side++, turn += 2 * M_PI / blades)
        distance = fmax(distance, x * cos(turn) + y * sin(turn));
    return distance - ts_get_real(settings, "radius");
}

/* A sun becomes a flat disc with all of its light, in a sky that stays quite black. */
static void test_point(const char *line, TsSize reach, double margin)
{
    TsSettings settings = settings_read(line);
    Image disc = filtered(line, reach, sun, far_away);
    Image spoilt = filtered(line, reach, lone_nan, far_away);
    double total = 0, uneven = 0, stray = 0, strayed_nan = 0, negative = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++) {
            double beyond = beyond_edge(&settings, x, y), value = at(&disc, x, y);
            total += value;
            negative += value < 0;
            uneven = beyond < -margin ? worse(uneven, value / at(&disc, 0, 0) - 1) : uneven;
            stray = beyond > margin ? worse(stray, value) : stray;
            strayed_nan += beyond > margin && !(fabs(at(&spoilt, x, y) - 0.25) < 1e-5);
        }
    check_at_most(fabs(total / 1e6 - 1), 0.01, "the light's change");
    check_at_most(uneven, 1e-4, "the disc's unevenness");
    check_at_most(stray, 0, "the light beyond the edge");
    check_at_most(strayed_nan + negative, 0, "the count of spoilt pixels");
    image_free(&disc);
    image_free(&spoilt);
}

static double texture(int x, int y)
{
    return 0.5 + 0.2 * sin(0.21 * x + 2 * sin(0.13 * y)) +
           ((x + 999) / 9 + (y + 999) / 7) % 2 * 0.2;
}

static double halfway(int x, int y)
{
    return far_away(x, y) + 0.5;
}

static void test_constant_map_gives_lens(const char *with_map, const char *lens)
{
    TsSize reach = {40, 30};
    Image wanted = filtered(lens, reach, texture, NULL);
    Image result = filtered(with_map, reach, texture, halfway);
    double squares = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++)
            squares += pow(at(&result, x, y) - at(&wanted, x, y), 2);
    check_at_most(sqrt(squares / (double)ts_rect_area(result.view.rect)), pow(10, -45.0 / 20),
                  "the difference from lens");
    image_free(&wanted);
    image_free(&result);
}

/* A head with one hair. */
static double subject(int x, int y)
{
    return hypot(x, y) < 20 || (x == 3 && y < 0);
}

static double subject_on_black(int x, int y)
{
    return subject(x, y) * texture(x, y);
}

static void test_sharp_subject_keeps_to_itself(const char *settings)
{
    Image result = filtered(settings, (TsSize){45, 35}, subject_on_black, subject);
    double worst = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++)
            worst = worse(worst, at(&result, x, y) - (float)subject_on_black(x, y));
    check_at_most(worst, 0, "the change");
    image_free(&result);
}

static double left_half(int x, int y)
{
    (void)y;
    return x < 0;
}

/* White before black: the edge is the one that lens would make, on both of its sides. */
static void test_foreground_spreads(const char *with_map, const char *lens)
{
    TsSize reach = {40, 4};
    Image wanted = filtered(lens, reach, left_half, NULL);
    Image result = filtered(with_map, reach, left_half, left_half);
    double worst = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++)
            worst = worse(worst, at(&result, x, y) - at(&wanted, x, y));
    check_at_most(worst, 0.01, "the difference from lens");
    image_free(&wanted);
    image_free(&result);
}

static double ramp(int x, int y)
{
    (void)y;
    return (x + 400) / 800.0;
}

static double upper_half(int x, int y)
{
    return left_half(y, x);
}

/* An edge that runs along the slope widens steadily, from one slice into the next. Near the
 * focus it widens quickly by the formula itself. */
static void test_smooth_map_shows_no_steps(const char *settings)
{
    Image result = filtered(settings, (TsSize){400, 16}, upper_half, ramp);
    double worst = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++)
            worst = x > -middle_x && abs(x) > 38
                        ? worse(worst, at(&result, x, y) - at(&result, x - 1, y))
                        : worst;
    check_at_most(worst, 0.01, "the largest step");
    image_free(&result);
}

/* A comb of every kind of hole, whose teeth meet only at the bottom and of which one alone touches
 * something far; and a second hole, which meets it at a corner. */
static bool in_comb(int x, int y)
{
    return x >= -40 && x <= 40 && y >= -20 && (y == 10 || (y < 10 && x % 4 == 0));
}

static bool in_square(int x, int y)
{
    return x > 40 && x < 50 && y > 10;
}

static double filled_map(int x, int y)
{
    return in_comb(x, y) || (x == 36 && y == -21) ? 0.25 : x == 60 ? 7 : 0.75;
}

static double holed_map(int x, int y)
{
    static const double holes[] = {NAN, INFINITY, -INFINITY, -1};
    return in_comb(x, y) || in_square(x, y) ? holes[(x + y + 100) % 4] : filled_map(x, y);
}

static double all_hole(int x, int y)
{
    return far_away(x, y) + NAN;
}

static void test_holes_are_filled(Painter *holed, Painter *filled)
{
    const char *settings = "depth-of-field radius=6";
    Image wanted = filtered(settings, (TsSize){64, 24}, texture, filled);
    Image result = filtered(settings, (TsSize){64, 24}, texture, holed);
    double worst = 0;
    for (int y = -middle_y; y <= middle_y; y++)
        for (int x = -middle_x; x <= middle_x; x++)
            worst = worse(worst, at(&result, x, y) - at(&wanted, x, y));
    check_at_most(worst, 0, "the difference from a whole map");
    image_free(&wanted);
    image_free(&result);
}

static void test_points(void)
{
    test_point("lens radius=20.3", (TsSize){40, 30}, 0.5);
    test_point("lens radius=9 blades=3 angle=20", (TsSize){30, 30}, 0.5);
    test_point("lens radius=65 blades=5 angle=-100", (TsSize){90, 90}, 2);
    test_point("lens radius=66.2 blades=4", (TsSize){70, 70}, 2);
    test_point("lens radius=129.5", (TsSize){135, 135}, 2);
    test_point("motion length=40 angle=90", (TsSize){9, 30}, 0.5);
    test_point("motion length=33 angle=-25", (TsSize){30, 30}, 1.5);
    test_point("motion length=300 angle=11", (TsSize){160, 40}, 2.5);
    test_point("depth-of-field radius=11 blades=3", (TsSize){30, 30}, 0.5);
    test_point("depth-of-field radius=30", (TsSize){50, 40}, 4);
}

int main(int argc, char **argv)
{
    for (const TsBackend *const *each = backends_named(argc > 1 ? argv[1] : "cpu"); *each; each++) {
        backend = *each;
        test_points();
        test_constant_map_gives_lens("depth-of-field radius=7 blades=5 angle=9 highlights=0.4",
                                     "lens radius=3.5 blades=5 angle=9 highlights=0.4");
        test_constant_map_gives_lens("depth-of-field radius=25 focus=0", "lens radius=12.5");
        test_constant_map_gives_lens("depth-of-field radius=100", "lens radius=50");
        test_constant_map_gives_lens("depth-of-field radius=200 border=mirror",
                                     "lens radius=100 border=mirror");
        test_sharp_subject_keeps_to_itself("depth-of-field radius=1");
        test_sharp_subject_keeps_to_itself("depth-of-field radius=40 blades=6");
        test_foreground_spreads("depth-of-field radius=8 focus=0", "lens radius=8");
        test_foreground_spreads("depth-of-field radius=30 focus=0", "lens radius=30");
        test_smooth_map_shows_no_steps("depth-of-field radius=30 focus=0.5");
        test_holes_are_filled(holed_map, filled_map);
        test_holes_are_filled(all_hole, far_away);
    }
    return checks_exit_status();
}
