/* What the Gaussian's matrices could get wrong that plain sums cannot: their zeros meet pixels out
 * of reach, and their rounding depends on where a pixel lies in them. */
#include <math.h>
#include <stdio.h>

#include "filters/filters.h"
#include "gpu/device.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

static const TsBackend *gpu;

static Case smoothing(double sigma)
{
    Case test =
        case_plain(ts_filter_find("gaussian"), (TsLayer){100, 90, {TS_F32, 4, TS_CURVE_LINEAR}});
    ts_set_number(&test.settings, "sigma-x", sigma);
    ts_set_number(&test.settings, "sigma-y", sigma - 0.5);
    return test;
}

static Image result_of(const Case *test, Image *source)
{
    Image result;
    TsError error;
    if (!CHECK(case_run(test, gpu, source, &result, &error)))
        puts(error.message);
    CHECK(last_report()->shortcuts & TS_SHORTCUT_TENSOR_CORES);
    return result;
}

static void test_tiles_change_no_bit_and_opaque_stays_opaque(double sigma)
{
    Case test = smoothing(sigma);
    Image source = case_paint(&test), whole = result_of(&test, &source);
    test.tile = (TsSize){53, 37};
    Image tiled = result_of(&test, &source);
    int changed = 0, translucent = 0;
    for (int y = 0; y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++) {
            for (int c = 0; c < 4; c++)
                changed += view_get(&whole.view, x, y, c) != view_get(&tiled.view, x, y, c);
            translucent += view_get(&whole.view, x, y, 3) != 1;
        }
    CHECK(changed == 0);
    CHECK(translucent == 0);
    image_free(&source);
    image_free(&whole);
    image_free(&tiled);
}

static void test_wild_value_goes_just_as_far_as_the_taps(double sigma, double wild)
{
    enum { WILD_X = 61, WILD_Y = 35 };
    Case test = smoothing(sigma);
    TsSize reach = ts_plan_reach(case_plan(&test));
    TsRect reached = ts_rect_grow((TsRect){WILD_X, WILD_Y, 1, 1}, reach.width, reach.height);
    Image source = case_paint(&test), before = result_of(&test, &source);
    view_set(&source.view, WILD_X, WILD_Y, 1, wild);
    Image after = result_of(&test, &source);
    int wrong = 0;
    for (int y = 0; y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++)
            for (int c = 0; c < 4; c++) {
                double old = view_get(&before.view, x, y, c), now = view_get(&after.view, x, y, c);
                if (!ts_rect_contains(reached, (TsRect){x, y, 1, 1}))
                    wrong += now != old;
                else
                    wrong += c == 1 ? fabs(now) < 1e15 : !(fabs(now - old) < 1e-5);
            }
    if (!CHECK(wrong == 0))
        printf("  %d samples, around %g at sigma %g\n", wrong, wild, sigma);
    image_free(&source);
    image_free(&before);
    image_free(&after);
}

int main(void)
{
    static const double sigmas[] = {4, 7}, wild_values[] = {NAN, -INFINITY, 1e30, 3e38};
    gpu = backends_named("cuda")[0];
    if (!((const TsDevice *)gpu->state)->card.strong_tensor_cores)
        return EXIT_SKIPPED;
    for (size_t size = 0; size < sizeof sigmas / sizeof *sigmas; size++) {
        test_tiles_change_no_bit_and_opaque_stays_opaque(sigmas[size]);
        for (size_t value = 0; value < sizeof wild_values / sizeof *wild_values; value++)
            test_wild_value_goes_just_as_far_as_the_taps(sigmas[size], wild_values[value]);
    }
    return checks_exit_status();
}
