/* The CPU's sum of blurs, on the layers that strain it most. */
#include <math.h>
#include <string.h>

#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { WIDTH = 170, HEIGHT = 60, SPECKS_APART = 10 };

static Case with_range(double sigma_range, TsFormat format)
{
    Case test =
        case_with(settings_read("bilateral light=stored"), (TsLayer){WIDTH, HEIGHT, format});
    ts_set_number(&test.settings, "sigma-range", sigma_range);
    return test;
}

/* A speck is so outnumbered that even the far tail of the range's bell moves it. */
static void specks_of_any_height_are_exact(const TsBackend *backend, double sigma_range)
{
    Case test = with_range(sigma_range, (TsFormat){TS_F32, 1});
    Image source = case_paint(&test);
    for (int y = 0, speck = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool is_speck = x % SPECKS_APART == 5 && y % SPECKS_APART == 5;
            double height = is_speck ? fmin(0.07 * sigma_range * ++speck, 0.99) : 0;
            view_set(&source.view, x, y, 0, 0.01 + height);
        }
    CHECK(case_matches_reference(&test, backend, source));
    CHECK(last_report()->shortcuts & TS_SHORTCUT_LEVELS);
}

static void tiles_change_no_bit(const TsBackend *backend, Case test)
{
    Image source = case_paint(&test), whole, tiled;
    test.tile = (TsSize){WIDTH, HEIGHT};
    CHECK(case_run(&test, backend, &source, &whole, NULL));
    test.tile = (TsSize){23, 17};
    CHECK(case_run(&test, backend, &source, &tiled, NULL));
    CHECK(memcmp(whole.block, tiled.block, whole.bytes) == 0);
    CHECK(case_matches_reference(&test, backend, source));
    image_free(&whole);
    image_free(&tiled);
}

int main(void)
{
    static const double ranges[] = {0.02, 0.1, 0.3, 1};
    for (const TsBackend *const *backend = backends_named("cpu"); *backend; backend++)
        for (size_t index = 0; index < sizeof ranges / sizeof *ranges; index++) {
            specks_of_any_height_are_exact(*backend, ranges[index]);
            Case test = with_range(ranges[index], (TsFormat){TS_F32, 2});
            test.pattern = index % 2 ? PATTERN_PHOTOGRAPH : PATTERN_HDR;
            test.cover = COVER_HOLES;
            tiles_change_no_bit(*backend, test);
            test = with_range(ranges[index], (TsFormat){TS_U16, 1});
            test.pattern = PATTERN_PHOTOGRAPH;
            tiles_change_no_bit(*backend, test);
        }
    return checks_exit_status();
}
