/* What the sweep's small, ordinary layers cannot show of the median, on one back end. */
#include <math.h>
#include <string.h>

#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

static Case in_one_tile(const char *settings, TsLayer layer, Cover cover)
{
    Case test = case_with(settings_read(settings), layer);
    test.cover = cover;
    test.tile = (TsSize){layer.width, layer.height};
    return test;
}

static void matches_reference(const TsBackend *backend, const char *settings, TsLayer layer,
                              Cover cover)
{
    Case test = in_one_tile(settings, layer, cover);
    CHECK(case_matches_reference(&test, backend, case_paint(&test)));
}

static void patches_of_a_tile_meet(const TsBackend *backend)
{
    matches_reference(backend, "median radius=2", (TsLayer){301, 75, {TS_U8, 3}}, COVER_OPAQUE);
    CHECK(last_report()->shortcuts & TS_SHORTCUT_NETWORK);
    matches_reference(backend, "median radius=3", (TsLayer){301, 75, {TS_U16, 2}}, COVER_HOLES);
    matches_reference(backend, "median radius=4 shape=circle", (TsLayer){301, 75, {TS_U8, 4}},
                      COVER_HOLES);
    matches_reference(backend, "median radius=4", (TsLayer){301, 270, {TS_U8, 2}}, COVER_HOLES);
    matches_reference(backend, "median radius=7", (TsLayer){301, 270, {TS_U8, 2}}, COVER_HOLES);
    matches_reference(backend, "median radius=10", (TsLayer){301, 270, {TS_U8, 2}}, COVER_HOLES);
    matches_reference(backend, "median radius=6 shape=circle", (TsLayer){201, 111, {TS_F32, 2}},
                      COVER_HOLES);
}

/* Past 65535 samples, and past each width at which the GPU loads a row in one more piece. */
static void wide_windows_are_exact(const TsBackend *backend)
{
    matches_reference(backend, "median radius=16", (TsLayer){70, 70, {TS_U8, 1}}, COVER_OPAQUE);
    matches_reference(backend, "median radius=144 border=mirror percentile=30",
                      (TsLayer){70, 40, {TS_U16, 2}}, COVER_HOLES);
    matches_reference(backend, "median radius=500 border=wrap", (TsLayer){41, 9, {TS_F32, 1}},
                      COVER_OPAQUE);
    matches_reference(backend, "median radius=500 shape=circle border=wrap",
                      (TsLayer){29, 9, {TS_U8, 1}}, COVER_OPAQUE);
}

static void small_windows_of_every_kind_have_a_network(const TsBackend *backend)
{
    static const char *const windows[] = {"median radius=1 shape=circle", "median radius=2",
                                          "median radius=2 percentile=100",
                                          "median radius=3 percentile=30"};
    for (size_t window = 0; window < sizeof windows / sizeof *windows; window++)
        for (TsSample sample = TS_U8; sample <= TS_F64; sample++)
            for (int channels = 1; channels <= 4; channels++) {
                matches_reference(backend, windows[window], (TsLayer){67, 21, {sample, channels}},
                                  COVER_HOLES);
                CHECK(last_report()->shortcuts & TS_SHORTCUT_NETWORK);
            }
    matches_reference(backend, "median radius=2 shape=circle", (TsLayer){67, 21, {TS_F32, 4}},
                      COVER_HOLES);
    matches_reference(backend, "median radius=0", (TsLayer){67, 21, {TS_U8, 4}}, COVER_HOLES);
    CHECK(last_report()->shortcuts & TS_SHORTCUT_NETWORK);
}

/* Stripes make the result jump over the whole range; then only some bits vary, and then none. */
static void counting_is_exact(const TsBackend *backend, const char *settings, TsSample sample,
                              TsShortcut way)
{
    for (int channels = 1; channels <= 4; channels++) {
        Case test = in_one_tile(settings, (TsLayer){67, 45, {sample, channels}}, COVER_HOLES);
        CHECK(case_matches_reference(&test, backend, case_paint(&test)));
        CHECK(last_report()->shortcuts & way);

        static const double contrasts[] = {1, 1 / 17.0, 0};
        for (size_t index = 0; index < sizeof contrasts / sizeof *contrasts; index++) {
            Image stripes = case_paint(&test);
            for (int y = 0; y < test.layer.height; y++)
                for (int x = 0; x < test.layer.width; x++)
                    for (int channel = 0; channel < channels; channel++)
                        view_set(&stripes.view, x, y, channel,
                                 1 - contrasts[index] * ((x / 40 + y + channel) % 2));
            CHECK(case_matches_reference(&test, backend, stripes));
        }
    }
}

/* On a chequerboard the result jumps from one end of the sorted samples to the other. */
static void pivots_are_left_only_where_results_jump(const TsBackend *backend, const char *settings,
                                                    TsSample sample)
{
    Case test = in_one_tile(settings, (TsLayer){90, 90, {sample, 1}}, COVER_OPAQUE);
    test.pattern = PATTERN_PHOTOGRAPH;
    CHECK(case_matches_reference(&test, backend, case_paint(&test)));
    CHECK(last_report()->shortcuts & TS_SHORTCUT_PIVOTS);

    Image board = case_paint(&test);
    for (int y = 0; y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++)
            view_set(&board.view, x, y, 0, (x + y) % 2);
    CHECK(case_matches_reference(&test, backend, board));
    CHECK(!(last_report()->shortcuts & TS_SHORTCUT_PIVOTS));
}

/* A percentile commutes with any rising map, so bytes tell which float is right, bit for bit. */
static void odd_floats_are_kept(const TsBackend *backend, const char *settings)
{
    static const float rising[] = {-INFINITY, -1, -1e-42F, -0.0F, 0, 1e-42F, 1, INFINITY};
    enum { SIDE = 48, LEVELS = sizeof rising / sizeof *rising };
    Case bytes = case_with(settings_read(settings), (TsLayer){SIDE, SIDE, {TS_U8, 1}});
    Case floats = case_with(bytes.settings, (TsLayer){SIDE, SIDE, {TS_F32, 1}});
    Image levels = case_paint(&bytes), values = case_paint(&floats), wanted, got;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            uint8_t *level = ts_view_at(&levels.view, x, y);
            *level = *level % 4 ? (uint8_t)(x * LEVELS / SIDE) : *level / 4 % LEVELS;
            memcpy(ts_view_at(&values.view, x, y), &rising[*level], sizeof(float));
        }
    CHECK(case_run(&bytes, backend, &levels, &wanted, NULL));
    CHECK(case_run(&floats, backend, &values, &got, NULL));
    int wrong = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const uint8_t *bits =
                (const uint8_t *)&rising[*ts_view_at(&wanted.view, x, y) % LEVELS];
            wrong += memcmp(ts_view_at(&got.view, x, y), bits, sizeof(float)) != 0;
        }
    CHECK(wrong == 0);
    image_free(&levels);
    image_free(&values);
    image_free(&wanted);
    image_free(&got);
}

int main(int argc, char **argv)
{
    for (const TsBackend *const *backend = backends_named(argc > 1 ? argv[1] : "cpu"); *backend;
         backend++) {
        patches_of_a_tile_meet(*backend);
        wide_windows_are_exact(*backend);
        if (!(*backend)->device_calls) {
            small_windows_of_every_kind_have_a_network(*backend);
            counting_is_exact(*backend, "median radius=2 shape=circle", TS_U8,
                              TS_SHORTCUT_BISECTION);
            counting_is_exact(*backend, "median radius=3 shape=circle", TS_U8,
                              TS_SHORTCUT_BISECTION);
            counting_is_exact(*backend, "median radius=4 percentile=80", TS_U16,
                              TS_SHORTCUT_BISECTION);
            counting_is_exact(*backend, "median radius=8", TS_U8, TS_SHORTCUT_TRACKING);
            counting_is_exact(*backend, "median radius=12 shape=circle percentile=100", TS_U8,
                              TS_SHORTCUT_TRACKING);
            pivots_are_left_only_where_results_jump(*backend, "median radius=26 shape=circle",
                                                    TS_U8);
            pivots_are_left_only_where_results_jump(*backend, "median radius=12 shape=circle",
                                                    TS_U16);
            pivots_are_left_only_where_results_jump(*backend, "median radius=12", TS_F32);
        }
        odd_floats_are_kept(*backend, "median radius=2");
        odd_floats_are_kept(*backend, "median radius=2 percentile=30");
        odd_floats_are_kept(*backend, "median radius=2 shape=circle");
        odd_floats_are_kept(*backend, "median radius=4 percentile=60");
        odd_floats_are_kept(*backend, "median radius=6 shape=circle");
    }
    return checks_exit_status();
}
