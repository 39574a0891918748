/* test-every-kernel [FILTER]: the fewest small jobs that launch every CUDA kernel, each held to the
 * reference. It is what compute-sanitizer runs. The emulated driver proves that none is missed. */
#include <stdio.h>
#include <string.h>

#include "filters/filters.h"
#include "filters/shared.h"
#include "gpu/device.h"
#include "platform/platform.h"
#include "tests/fake_driver/control.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

typedef struct {
    const char *key;
    double value; /* of a choice, its index */
} Setting;

typedef struct {
    const char *filter;
    Setting settings[3];
} Job;

enum { STORED = TS_LIGHT_STORED, LINEAR = TS_LIGHT_LINEAR, SMOOTH5 = 3, CIRCLE = 1, DARK = 2 };

static const Job jobs[] = {
    {"binomial", {{"radius", 1}}},
    {"binomial", {{"radius", 2}}},
    {"binomial", {{"radius", 3}}},
    {"binomial", {{"radius", 1}, {"light", LINEAR}}},
    {"gaussian", {{"sigma-x", 4}, {"sigma-y", 4}}},
    {"gaussian", {{"sigma-x", 7.5}, {"sigma-y", 7.5}}},
    {"gaussian", {{"sigma-x", 20}, {"sigma-y", 20}}},
    {"box", {{"radius-x", 40}, {"radius-y", 70}}},
    {"box", {{"step-x", 3}}},
    {"median", {{"radius", 1}}},
    {"median", {{"radius", 2}}},
    {"median", {{"radius", 3}}},
    {"median", {{"radius", 6}}},
    {"median", {{"radius", 6}, {"shape", CIRCLE}}},
    {"median", {{"radius", 1}, {"threshold", 0.02}}},
    {"bilateral", {{"sigma-space", 1}}},
    {"bilateral", {{"sigma-space", 4}}},
    {"guided", {{"radius", 20}}},
    {"guided", {{"amount", 0.7}, {"texture", 2}}},
    {"lens", {{"radius", 11}, {"blades", 5}}},
    {"lens", {{"radius", 3}, {"highlights", 0.5}}},
    {"lens", {{"radius", 49}}},
    {"motion", {{"length", 60}, {"angle", 30}}},
    {"depth-of-field", {{"radius", 22}, {"focus", 0.4}}},
    {"gradient", {{"light", STORED}}},
    {"gradient", {{"light", STORED}, {"component", TS_GRADIENT_X}}},
    {"gradient", {{"light", STORED}, {"operator", SMOOTH5}}},
    {"gradient", {{"light", STORED}, {"operator", SMOOTH5}, {"component", TS_GRADIENT_Y}}},
    {"gradient", {{"light", LINEAR}}},
    {"gradient", {{"light", LINEAR}, {"component", TS_GRADIENT_Y}}},
    {"gradient", {{"light", LINEAR}, {"operator", SMOOTH5}}},
    {"gradient", {{"light", LINEAR}, {"operator", SMOOTH5}, {"component", TS_GRADIENT_X}}},
    {"canny"},
    {"laplacian"},
    {"ridges", {{"sigma", 6}, {"scales", 2}}},
    {"high-pass", {{"background", DARK}, {"size", 9}}},
    {"normal-map"},
    {"normal-map", {{"sigma", 9}, {"invert", true}}},
    {"sharpen"},
    {"sharpen", {{"channels", TS_CHANNELS_LUMA}}},
    {"clarity"},
    {"convolve"},
    {"denoise"},
    {"deblur"},
};

static void run(const Job *job, TsFormat format, const TsBackend *gpu)
{
    Case test = case_plain(ts_filter_find(job->filter), (TsLayer){75, 41, format});
    for (int index = 0; index < 3 && job->settings[index].key; index++)
        ts_set_number(&test.settings, job->settings[index].key, job->settings[index].value);
    if (case_is_of(&test, "convolve"))
        ts_set_text(&test.settings, "kernel", "1 2 3; 6 4 5; 8 9 7");
    test.pattern = PATTERN_PHOTOGRAPH;
    test.cover = COVER_MIXED;
    test.threads = 1;

    Image source = case_paint(&test), result;
    Expectation expectation = expectation_new(&test, &source.view);
    TsError error;
    if (!CHECK(case_run(&test, gpu, &source, &result, &error) &&
               expectation_is_met(&expectation, &result.view, &error))) {
        puts(error.message);
        case_print(&test);
    }
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
}

/* Its own kernels meet only floats, and take long. */
static void run_restoring(const Job *job, const TsBackend *gpu)
{
    run(job, (TsFormat){TS_U8, 4, TS_CURVE_SRGB}, gpu);
    run(job, (TsFormat){TS_F32, 1, TS_CURVE_SRGB}, gpu);
}

static void run_in_every_format(const Job *job, const TsBackend *gpu)
{
    for (TsSample sample = TS_U8; sample <= TS_F32; sample++)
        for (int channels = 1; channels <= 4; channels++)
            run(job, (TsFormat){sample, channels, TS_CURVE_SRGB}, gpu);
}

/* Only the Gaussian's launches depend on the card's shared memory and tensor cores. */
static void run_as_on_a_desktop(const Job *job, const TsBackend *gpu)
{
    TsCard *card = &((TsDevice *)gpu->state)->card, real = *card;
    card->shared_bytes = TS_PLAIN_SHARED_BYTES;
    card->strong_tensor_cores = false;
    run_in_every_format(job, gpu);
    *card = real;
}

/* Each radius has a kernel. */
static void run_narrow_smoothing(const TsBackend *gpu)
{
    for (int step = 0; step <= 10; step++)
        run(&(Job){"canny", {{"sigma", 0.11 + 0.2 * step}}}, (TsFormat){TS_U8, 1, TS_CURVE_SRGB},
            gpu);
}

/* A median has no store, so alpha takes a stage of its own here. */
static void run_lone_arithmetic(const TsBackend *gpu)
{
    TsLayer layer = {75, 41, {TS_U8, 4, TS_CURVE_SRGB}};
    Case median = case_with(settings_read("median radius=2"), layer);
    Case split = case_with(settings_read("split method=median size=2"), layer);
    Image source = case_paint(&median), result;
    Expectation expectation = expectation_new(&median, &source.view);
    CHECK(case_run(&split, gpu, &source, &result, NULL) &&
          expectation_is_met(&expectation, &result.view, NULL));
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
}

static void check_none_was_missed(void)
{
    const FakeKernels *kernels = ts_library_symbol(ts_driver_library(), "fake_kernels");
    for (int index = 0; kernels && index < kernels->count; index++)
        if (!CHECK(kernels->list[index].launches > 0))
            printf("  no job launches %s\n", kernels->list[index].name);
    if (kernels)
        printf("there are %d kernels\n", kernels->count);
}

int main(int argc, char **argv)
{
    const TsBackend *gpu = backends_named("cuda")[0];
    const char *only = argc > 1 ? argv[1] : NULL;
    for (const Job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        if (only && strcmp(only, job->filter) != 0)
            continue;
        if (filter_restores(ts_filter_find(job->filter)))
            run_restoring(job, gpu);
        else
            run_in_every_format(job, gpu);
        if (strcmp(job->filter, "gaussian") == 0)
            run_as_on_a_desktop(job, gpu);
    }
    if (!only || strcmp(only, "canny") == 0)
        run_narrow_smoothing(gpu);
    if (!only || strcmp(only, "median") == 0)
        run_lone_arithmetic(gpu);
    if (!only)
        check_none_was_missed();
    return checks_exit_status();
}
