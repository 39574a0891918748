/* On a real GPU: an image far larger than the memory allowed, and a card that is nearly full. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"
#include "gpu/device.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

enum { MEGABYTE = 1 << 20, MOST_BLOCKS = 4096 };

static TsReport run_and_compare(void)
{
    Case test =
        case_plain(ts_filter_find("gaussian"), (TsLayer){1600, 1000, {TS_U16, 4, TS_CURVE_SRGB}});
    test.threads = 8;
    Image source = case_paint(&test), result = case_new_result(&test);
    TsJob job = case_job(&test, &source, &result);
    job.backend = TS_BACKEND_CUDA;
    TsReport report;
    TsError error;
    CHECK(ts_engine_run(&job, &report) == TS_OK);
    Expectation expectation = expectation_new(&test, &source.view);
    if (!CHECK(expectation_is_met(&expectation, &result.view, &error)))
        puts(error.message);
    printf("on %s in %zu kB. %s\n", report.device, report.peak_bytes >> 10, report.reason.message);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
    return report;
}

static void test_small_budget(void)
{
    setenv("TESSERA_MEMORY_MB", "4", 1);
    TsReport report = run_and_compare();
    unsetenv("TESSERA_MEMORY_MB");
    CHECK(strcmp(report.backend, "cuda") == 0);
    CHECK(report.peak_bytes <= (size_t)4 * MEGABYTE);
}

/* Takes all of the card for a moment, so it is only run when asked for. */
static void test_full_card(const TsBackend *gpu)
{
    static void *blocks[MOST_BLOCKS];
    int count = 0;
    TsWorker hog = {0};
    if (!CHECK(gpu->join(&hog) == TS_OK))
        return;
    for (size_t bytes = (size_t)4096 * MEGABYTE; bytes >= MEGABYTE; bytes /= 2)
        while (count < MOST_BLOCKS && (blocks[count] = ts_device_memory.allocate(bytes)))
            count++;
    TsReport report = run_and_compare();
    CHECK(strcmp(report.backend, "cuda") == 0 || report.tell_user);
    while (count > 0)
        ts_device_memory.release(blocks[--count]);
    gpu->leave(&hog);
    CHECK(strcmp(run_and_compare().backend, "cuda") == 0);
}

int main(int argc, char **argv)
{
    const TsBackend *gpu = backends_named("cuda")[0];
    test_small_budget();
    if (argc > 1 && strcmp(argv[1], "--fill-the-card") == 0)
        test_full_card(gpu);
    return checks_exit_status();
}
