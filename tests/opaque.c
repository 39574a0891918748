/* The CPU's ways for opaque pixels and for large images in memory, which random cases seldom meet.
 * Each must match the reference, and no bit may show where another way took over. */
#include <stdio.h>
#include <string.h>

#include "filters/filters.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

typedef struct {
    const char *filter;
    TsSample sample;
    const char *key;
    double value;
    unsigned shortcuts;
} Job;

enum { OPAQUE = TS_SHORTCUT_OPAQUE, BOTH = OPAQUE | TS_SHORTCUT_STREAMED };

static const Job jobs[] = {
    {"gradient", TS_F32, "component", TS_GRADIENT_X, BOTH},
    {"gradient", TS_F32, "component", TS_GRADIENT_MAGNITUDE, BOTH},
    {"binomial", TS_F32, "radius", 1, BOTH},
    {"box", TS_U8, "radius-x", 15, BOTH},
    {"box", TS_U8, "radius-y", 31, BOTH},
    {"gaussian", TS_U16, "sigma-x", 4, OPAQUE},
    {"gaussian", TS_F32, "sigma-y", 4, OPAQUE},
};

/* Rows so far apart make a small result span more than the caches hold. */
enum { WIDTH = 203, HEIGHT = 170, WIDE_GAP_BYTES = 128 << 10 };

static bool same_pixels(const TsView *a, const TsView *b)
{
    bool same = true;
    for (int y = 0; y < HEIGHT; y++)
        same &= memcmp(ts_view_at(a, 0, y), ts_view_at(b, 0, y), ts_view_row_bytes(a)) == 0;
    return same;
}

static void check_job(const Job *job, const TsBackend *backend)
{
    TsLayer layer = {WIDTH, HEIGHT, {job->sample, 4, TS_CURVE_SRGB}};
    Case test = case_plain(ts_filter_find(job->filter), layer);
    ts_set_number(&test.settings, "light", TS_LIGHT_STORED);
    ts_set_number(&test.settings, job->key, job->value);
    /* A little more, so that rows start at every alignment. */
    test.result_padding = WIDE_GAP_BYTES / ts_sample_bytes(job->sample) + 1;
    Image source = case_paint(&test), whole, tiled;
    view_set(&source.view, WIDTH - 30, HEIGHT - 50, 3, 0.5);
    Expectation expectation = expectation_new(&test, &source.view);

    TsError error;
    bool right = case_run(&test, backend, &source, &whole, &error) &&
                 expectation_is_met(&expectation, &whole.view, &error);
    /* The opaque box needs vectors of 32 bytes. */
    bool has_way = !case_is_of(&test, "box") || strncmp(backend->device, "AVX", 3) == 0;
    if (!CHECK(!has_way || (last_report()->shortcuts & job->shortcuts) == job->shortcuts))
        printf("  %s, %s, on %s took the shortcuts %#x\n", job->filter, job->key, backend->device,
               last_report()->shortcuts);
    test.tile = (TsSize){77, 41};
    test.source_by_callback = test.result_by_callback = true;
    right &= case_run(&test, backend, &source, &tiled, &error);
    if (!CHECK(right) || !CHECK(same_pixels(&whole.view, &tiled.view)))
        printf("  %s, %s, on %s: %s\n", job->filter, job->key, backend->device,
               right ? "tiles show" : error.message);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&whole);
    image_free(&tiled);
}

int main(void)
{
    for (const TsBackend *const *backend = backends_named("cpu"); *backend; backend++)
        for (size_t index = 0; index < sizeof jobs / sizeof *jobs; index++)
            check_job(&jobs[index], *backend);
    return checks_exit_status();
}
