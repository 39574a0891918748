/* Layers too large to hold, streamed through the engine within its memory. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"
#include "tests/reference/reference.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

enum { MEGABYTE = 1 << 20, PERIOD = 251, PATTERN_ROWS = 13 };

/* The layer repeats a small pattern, and wraps, so its result repeats the pattern's result. */
typedef struct {
    Image pattern, wanted;
    int slack; /* in codes */
    atomic_llong pixels, wrong_rows;
} Stream;

/* How many pixels from (x, y) run on in the repeated image, and where they are. */
static int repeated_run(const Image *image, int x, int y, int end, const uint8_t **pixels)
{
    *pixels = ts_view_at(&image->view, x % PERIOD, y % PATTERN_ROWS);
    return ts_min(PERIOD - x % PERIOD, end - x);
}

static void supply(void *context, const TsView *view)
{
    const Stream *stream = context;
    int end = view->rect.x + view->rect.width;
    for (int y = view->rect.y; y < view->rect.y + view->rect.height; y++)
        for (int x = view->rect.x; x < end;) {
            const uint8_t *pixels;
            int count = repeated_run(&stream->pattern, x, y, end, &pixels);
            memcpy(ts_view_at(view, x, y), pixels, (size_t)count * (size_t)view->format.channels);
            x += count;
        }
}

static void supply_map(void *context, const TsView *view)
{
    (void)context;
    for (int y = view->rect.y; y < view->rect.y + view->rect.height; y++)
        for (int x = view->rect.x; x < view->rect.x + view->rect.width; x++) {
            float *pixel = (float *)ts_view_at(view, x, y);
            pixel[0] = (float)reference_depth(x % PERIOD, y % PATTERN_ROWS);
            pixel[1] = 1;
        }
}

static bool is_near(const uint8_t *got, const uint8_t *wanted, int count, int slack)
{
    if (memcmp(got, wanted, (size_t)count) == 0)
        return true;
    while (count > 0 && abs(got[count - 1] - wanted[count - 1]) <= slack)
        count--;
    return count == 0;
}

static void inspect(void *context, const TsView *view)
{
    Stream *stream = context;
    int end = view->rect.x + view->rect.width;
    stream->pixels += ts_rect_area(view->rect);
    for (int y = view->rect.y; y < view->rect.y + view->rect.height; y++)
        for (int x = view->rect.x; x < end;) {
            const uint8_t *wanted;
            int count = repeated_run(&stream->wanted, x, y, end, &wanted);
            if (!is_near(ts_view_at(view, x, y), wanted, count * view->format.channels,
                         stream->slack))
                stream->wrong_rows++;
            x += count;
        }
}

/* Streams at least so many 8-bit pixels, checks them all, and returns the peak of memory. */
static size_t stream_layer(const TsBackend *backend, TsSettings settings, int channels, TsSize size)
{
    ts_set_number(&settings, "border", TS_BORDER_WRAP);
    set_if_present(&settings, "high", setting_or_zero(&settings, "low")); /* edges do not wrap */
    Case test =
        case_with(settings, (TsLayer){PERIOD, PATTERN_ROWS, {TS_U8, channels, TS_CURVE_SRGB}});
    Stream stream = {case_paint(&test), .slack = case_is_of(&test, "binomial") ? 0 : 1};
    /* These work on blocks at fixed places, which do not repeat with the pattern. At so faint a
     * noise that matters little. */
    if (filter_restores(settings.filter)) {
        ts_set_number(&test.settings, "noise", 1e-5);
        stream.slack = 2;
    }
    set_if_present(&test.settings, "range", 0.02); /* likewise the levels of clarity */
    CHECK(case_run(&test, backend, &stream.pattern, &stream.wanted, NULL));

    test.layer.width = ts_ceil_div(size.width, PERIOD) * PERIOD;
    test.layer.height = ts_ceil_div(size.height, PATTERN_ROWS) * PATTERN_ROWS;
    TsJob job = {
        .plan = case_plan(&test),
        .region = {0, 0, test.layer.width, test.layer.height},
        .sources =
            {{.transfer = supply, .context = &stream}, [TS_MAP_PORT] = {.transfer = supply_map}},
        .results = {{.transfer = inspect, .context = &stream}},
        .threads = 16,
    };
    bool done = run_on(backend, job, NULL);
    TsReport report = *last_report();
    printf("%s on %dx%d: %zu MB %s\n", settings.filter->name, test.layer.width, test.layer.height,
           report.peak_bytes / MEGABYTE, report.reason.message);
    CHECK(done && report.peak_bytes > 0);
    CHECK(stream.pixels == ts_rect_area(job.region) && stream.wrong_rows == 0);
    image_free(&stream.pattern);
    image_free(&stream.wanted);
    return report.peak_bytes;
}

static void the_memory_cap_is_kept(const TsBackend *backend)
{
    const TsSize size = {1200, 800};
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        bool has_wide_halos = filter_restores(*filter);
        set_variable("TESSERA_MEMORY_MB", has_wide_halos ? "24" : "4");
        CHECK(stream_layer(backend, ts_settings_initial(*filter), 4, size) <=
              (has_wide_halos ? 24 : 4) * (size_t)MEGABYTE);
    }
    set_variable("TESSERA_MEMORY_MB", "4");
    CHECK(stream_layer(backend, settings_read("gaussian sigma-x=8 sigma-y=8"), 4, size) <=
          4 * (size_t)MEGABYTE);
    set_variable("TESSERA_MEMORY_MB", NULL);
}

static void large_bins_keep_the_cap(const TsBackend *backend)
{
    Case test =
        case_with(settings_read("box step-x=1000 step-y=1000"), (TsLayer){2600, 2100, {TS_U8, 4}});
    Image source = case_paint(&test), result;
    set_variable("TESSERA_MEMORY_MB", "32");
    CHECK(case_run(&test, backend, &source, &result, NULL));
    CHECK(last_report()->peak_bytes <= 32 * (size_t)MEGABYTE);
    set_variable("TESSERA_MEMORY_MB", NULL);
    image_free(&source);
    image_free(&result);
}

static void any_size_fits_the_usual_memory(const TsBackend *backend)
{
    const size_t usual = 256 * (size_t)MEGABYTE;
    const TsSize strip = {524288, 1}, over_2_to_the_31 = {46400, 46400}, large = {12000, 12000};
    CHECK(stream_layer(backend, settings_read("binomial"), 1, over_2_to_the_31) < usual);
    /* Its coarse grid alone would take 256 MB. */
    CHECK(stream_layer(backend, settings_read("gaussian sigma-x=8 sigma-y=8 light=stored"), 4,
                       large) < usual);
    /* Its pyramid alone would take 320 MB. */
    CHECK(stream_layer(backend, settings_read("clarity"), 1, (TsSize){20000, 12000}) < usual);
    CHECK(stream_layer(backend, settings_read("gaussian sigma-x=1500"), 1, strip) < usual);
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        CHECK(stream_layer(backend, ts_settings_initial(*filter), 1, strip) < usual);
}

int main(int argc, char **argv)
{
    const TsBackend *backend = backends_named(argc > 1 ? argv[1] : "cpu")[0];
    the_memory_cap_is_kept(backend);
    large_bins_keep_the_cap(backend);
    /* TSan and an emulated processor need too long for the rest. */
#ifndef __SANITIZE_THREAD__
    if (!getenv("MESON_EXE_WRAPPER"))
        any_size_fits_the_usual_memory(backend);
#else
    (void)any_size_fits_the_usual_memory;
#endif
    return checks_exit_status();
}
