/* Fails each driver call in turn, under the real host code. The result must be whole and right, the
 * reason given once, nothing leaked, and the next run back on the GPU. */
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filters/filters.h"
#include "tests/fake_driver/control.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

static FakeDriver *driver;
static Case test;
static Image source;
static Expectation expectation;

static TsReport run_and_compare(void)
{
    Image result = case_new_result(&test);
    TsJob job = case_job(&test, &source, &result);
    job.backend = TS_BACKEND_CUDA;
    TsReport report;
    TsError error;
    CHECK(ts_engine_run(&job, &report) == TS_OK);
    CHECK(expectation_is_met(&expectation, &result.view, &error));
    CHECK(driver->misuses == 0);
    image_free(&result);
    return report;
}

static bool on_gpu(TsReport report)
{
    return strcmp(report.backend, "cuda") == 0;
}

/* Losing the device makes Tessera drop all that it knows of, so whatever is left has leaked. */
static void check_nothing_leaked(void)
{
    driver->failing_call = "cuLaunchKernel";
    driver->failing_use = driver->uses + 1;
    driver->failure = CUDA_ERROR_LAUNCH_FAILED;
    CHECK(!on_gpu(run_and_compare()));
    CHECK(driver->live_objects == 0);
}

static void recovers(void)
{
    TsReport report = run_and_compare();
    CHECK(driver->uses >= driver->failing_use);
    CHECK(on_gpu(report) ? !report.tell_user : report.tell_user && report.reason.message[0]);

    driver->failing_call = NULL;
    /* The last use may lose the device after the job's work is done, for the next job to find. */
    CHECK(on_gpu(run_and_compare()) || (driver->sticky && on_gpu(run_and_compare())));
    check_nothing_leaked();
}

static const char *expected_reason;

static void stays_on_cpu(void)
{
    TsReport first = run_and_compare();
    CHECK(!on_gpu(first) && first.tell_user && strstr(first.reason.message, expected_reason));
    driver->uses = 0;
    TsReport second = run_and_compare();
    CHECK(!on_gpu(second) && !second.tell_user);
}

static void counts_uses(void)
{
    run_and_compare();
    _exit(driver->uses);
}

/* Each scenario gets a process of its own, and so a cold GPU. Returns its exit status. */
static int play(void (*scenario)(void), FakeDriver faults)
{
    fflush(stdout);
    if (fork() == 0) {
        *driver = faults;
        scenario();
        fflush(stdout);
        close(STDOUT_FILENO); /* one summary, the parent's, is enough */
        exit(checks_exit_status());
    }
    int status = 0;
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static FakeDriver failing(const char *call, int use, CUresult failure)
{
    FakeDriver faults = *driver;
    faults.failing_call = call;
    faults.failing_use = use;
    faults.failure = (int)failure;
    faults.sticky = failure == CUDA_ERROR_ILLEGAL_ADDRESS;
    return faults;
}

static int fail_each_call(void)
{
    static const char *const calls[] = {
        "cuInit",           "cuDriverGetVersion",  "cuDeviceGet",      "cuDevicePrimaryCtxRetain",
        "cuCtxPushCurrent", "cuCtxPopCurrent",     "cuModuleLoadData", "cuModuleGetFunction",
        "cuStreamCreate",   "cuStreamSynchronize", "cuMemAlloc",       "cuMemHostAlloc",
        "cuMemcpy2DAsync",  "cuLaunchKernel"};
    static const CUresult failures[] = {CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_UNKNOWN,
                                        CUDA_ERROR_ILLEGAL_ADDRESS};
    int injected = 0;
    for (size_t call = 0; call < sizeof calls / sizeof *calls; call++) {
        int uses = play(counts_uses, failing(calls[call], 0, CUDA_SUCCESS));
        CHECK(uses > 0);
        for (int use = 1; use <= uses;
             use = use == uses ? uses + 1 : ts_min(use + ts_max(uses / 2, 1), uses))
            for (size_t failure = 0; failure < sizeof failures / sizeof *failures;
                 failure++, injected++)
                if (!CHECK(play(recovers, failing(calls[call], use, failures[failure])) == 0))
                    printf("  use %d of %s gave error %d\n", use, calls[call],
                           (int)failures[failure]);
    }
    return injected;
}

static void check_refusal(FakeDriver faults, const char *reason)
{
    expected_reason = reason;
    if (!CHECK(play(stays_on_cpu, faults) == 0))
        printf("  for: %s\n", reason);
}

int main(void)
{
    driver = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "fake_driver");
    if (!CHECK(driver != NULL))
        return checks_exit_status();
    /* Two passes of several tiles each. One thread, so that the count of uses is repeatable. */
    test = case_plain(ts_filter_find("sharpen"), (TsLayer){70, 40, {TS_U8, 4, TS_CURVE_SRGB}});
    ts_set_number(&test.settings, "sigma", 9);
    test.tile = (TsSize){24, 20};
    test.threads = 1;
    test.source_by_callback = test.result_by_callback = true;
    source = case_paint(&test);
    expectation = expectation_new(&test, &source.view);

    FakeDriver old = *driver, full = *driver;
    old.version -= 1000;
    full.device_bytes_free = 0;
    check_refusal(old, "too old");
    check_refusal(full, "out of memory");
    check_refusal(failing("cuInit", 1, CUDA_ERROR_NO_DEVICE), "no NVIDIA GPU");
    check_refusal(failing("cuModuleLoadData", 1, CUDA_ERROR_NO_BINARY_FOR_GPU),
                  "no code for this GPU");
    printf("%d faults injected\n", fail_each_call());
    return checks_exit_status();
}
