/* What crosses the link, and what is allocated for it, as the driver sees it. */
#include <stdatomic.h>
#include <stdio.h>

#include "gpu/device.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { MEGABYTE = 1 << 20 };

static const TsBackend *gpu;
static TsDriver real_driver;
static atomic_size_t bytes_up, bytes_down, pinnings;
static size_t bytes_to_spare = SIZE_MAX;

static CUresult counted_copy(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    size_t bytes = copy->WidthInBytes * copy->Height;
    bytes_up += copy->srcMemoryType == CU_MEMORYTYPE_HOST ? bytes : 0;
    bytes_down += copy->dstMemoryType == CU_MEMORYTYPE_HOST ? bytes : 0;
    return real_driver.cuMemcpy2DAsync(copy, stream);
}

static CUresult counted_pinning(void **block, size_t bytes, unsigned flags)
{
    pinnings++;
    return real_driver.cuMemHostAlloc(block, bytes, flags);
}

static CUresult told_memory(size_t *spare, size_t *total)
{
    CUresult result = real_driver.cuMemGetInfo(spare, total);
    *spare = *spare < bytes_to_spare ? *spare : bytes_to_spare;
    return result;
}

static Case case_of(const char *settings, TsLayer layer)
{
    Case test = case_with(settings_read(settings), layer);
    test.threads = 1;
    test.source_by_callback = test.result_by_callback = true;
    return test;
}

/* Returns how many times over the layer went up. */
static double run_and_check(Case test)
{
    Image source = case_paint(&test), result;
    Expectation expectation = expectation_new(&test, &source.view);
    TsError error = {""};
    bytes_up = bytes_down = 0;
    if (!CHECK(case_run(&test, gpu, &source, &result, &error) &&
               expectation_is_met(&expectation, &result.view, &error)))
        printf("  %s: %s\n", test.settings.filter->name, error.message);
    size_t bytes = ts_view_row_bytes(&source.view) * (size_t)test.layer.height;
    CHECK(bytes_down == bytes);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
    return (double)bytes_up / (double)bytes;
}

static bool was_mirrored(void)
{
    return last_report()->shortcuts & TS_SHORTCUT_MIRRORED;
}

/* It comes first, while the card holds nothing that would count as spare. */
static void little_free_memory_means_slabs(void)
{
    bytes_to_spare = (size_t)8 * MEGABYTE;
    double trips =
        run_and_check(case_of("gaussian sigma-x=9 sigma-y=9", (TsLayer){700, 500, {TS_U8, 4}}));
    CHECK(was_mirrored() && trips > 1.01 && trips < 2);
    CHECK(last_report()->peak_bytes <= bytes_to_spare);
    bytes_to_spare = SIZE_MAX;
}

static void each_pixel_goes_up_once(void)
{
    const char *const jobs[] = {"box radius-x=200 radius-y=200",
                                "box radius-x=1000 radius-y=0 border=wrap", "sharpen sigma=9",
                                "canny"};
    for (size_t job = 0; job < sizeof jobs / sizeof *jobs; job++) {
        Case test = case_of(jobs[job], (TsLayer){300, 200, {TS_U8, 4}});
        test.tile = (TsSize){128, 128};
        double trips = run_and_check(test);
        CHECK(was_mirrored() && trips >= 1 && trips < 1.01);
    }
}

static void a_light_filter_is_streamed(void)
{
    run_and_check(case_of("binomial", (TsLayer){300, 200, {TS_U8, 4}}));
    CHECK(!was_mirrored());
}

static void a_tile_larger_than_the_buffer_goes_in_pieces(void)
{
    Case test = case_of("binomial", (TsLayer){600, 400, {TS_F32, 4}});
    test.tile = (TsSize){600, 400};
    CHECK(600 * 400 * 16 > TS_STAGING_BYTES);
    run_and_check(test);
}

int main(void)
{
    gpu = backends_named("cuda")[0];
    real_driver = ts_driver;
    ts_driver.cuMemcpy2DAsync = counted_copy;
    ts_driver.cuMemHostAlloc = counted_pinning;
    ts_driver.cuMemGetInfo = told_memory;
    little_free_memory_means_slabs();
    each_pixel_goes_up_once();
    a_light_filter_is_streamed();
    a_tile_larger_than_the_buffer_goes_in_pieces();
    CHECK(pinnings == 1); /* one worker's buffer has served them all */
    return checks_exit_status();
}
