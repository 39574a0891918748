/* Fails each driver call in turn, under the real host code. The result must be whole and right, the
 * reason given once, nothing leaked, and the next run back on the GPU. */
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/device.h"
#include "tests/fake_driver/control.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

typedef struct {
    void (*scenario)(void);
    FakeDriver faults;
    const char *job; /* as settings_read takes it */
    int threads;
    const char *expected_reason;
} Scene;

/* What the next process is to play, or what this one does. */
static Scene scene;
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
    CHECK(ts_engine_run(test_context(), &job, &report) == TS_OK);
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

static void stays_on_cpu(void)
{
    TsReport first = run_and_compare();
    CHECK(!on_gpu(first) && first.tell_user && strstr(first.reason.message, scene.expected_reason));
    driver->uses = 0;
    TsReport second = run_and_compare();
    CHECK(!on_gpu(second) && !second.tell_user);
}

/* No later job pays for starting a GPU that can never work. */
static void gives_up(void)
{
    stays_on_cpu();
    const TsBackend *gpu = test_context()->backends[0];
    CHECK(gpu->device_calls->readiness(gpu) == TS_DEVICE_ABSENT);
    CHECK(driver->uses == 0 && driver->live_objects == 0);
}

/* The user hears that the GPU failed, then that it cannot start, and then no more. */
static void outlives_the_device(void)
{
    for (int run = 0; run < 4; run++) {
        TsReport report = run_and_compare();
        CHECK(!on_gpu(report) && report.tell_user == (run < 2));
    }
    CHECK(driver->live_objects == 0);
}

static void counts_uses(void)
{
    run_and_compare();
    _Exit(driver->uses);
}

static FakeDriver *find_driver(void)
{
    return ts_library_symbol(ts_driver_library(), "fake_driver");
}

static int act(const void *data)
{
    scene = *(const Scene *)data;
    driver = find_driver();
    *driver = scene.faults;
    test = case_with(settings_read(scene.job), (TsLayer){70, 40, {TS_U8, 4, TS_CURVE_SRGB}});
    test.tile = (TsSize){24, 20};
    test.threads = scene.threads;
    test.source_by_callback = test.result_by_callback = true;
    source = case_paint(&test);
    expectation = expectation_new(&test, &source.view);
    scene.scenario();
    return checks_failed() > 0;
}

/* Each scenario gets a process of its own, and so a cold GPU. Returns its exit status. */
static int play(void (*scenario)(void), FakeDriver faults)
{
    scene.scenario = scenario;
    scene.faults = faults;
    return in_new_process(act, &scene, sizeof scene);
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

static int fail_each_use(const char *call)
{
    static const CUresult failures[] = {CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_UNKNOWN,
                                        CUDA_ERROR_ILLEGAL_ADDRESS};
    int uses = play(counts_uses, failing(call, 0, CUDA_SUCCESS)), injected = 0;
    CHECK(uses > 0);
    for (int use = 1; use <= uses;
         use = use == uses ? uses + 1 : ts_min(use + ts_max(uses / 2, 1), uses))
        for (size_t failure = 0; failure < sizeof failures / sizeof *failures;
             failure++, injected++)
            if (!CHECK(play(recovers, failing(call, use, failures[failure])) == 0))
                printf("  use %d of %s gave error %d\n", use, call, (int)failures[failure]);
    return injected;
}

/* The calls that only clean up fail too, after every sticky error. */
static int fail_each_call(void)
{
    static const char *const calls[] = {
        "cuInit",           "cuDriverGetVersion", "cuDeviceGet",      "cuDevicePrimaryCtxRetain",
        "cuCtxPushCurrent", "cuCtxPopCurrent",    "cuModuleLoadData", "cuModuleGetFunction",
        "cuStreamCreate",   "cuEventCreate",      "cuEventRecord",    "cuEventQuery",
        "cuMemGetInfo",     "cuMemAlloc",         "cuMemHostAlloc",   "cuMemcpy2DAsync",
        "cuLaunchKernel"};
    int injected = 0;
    for (size_t call = 0; call < sizeof calls / sizeof *calls; call++)
        injected += fail_each_use(calls[call]);

    driver->slow = true;
    injected += fail_each_use("cuEventSynchronize");
    driver->slow = false;

    scene.job = "median radius=5";
    injected += fail_each_use("cuMemsetD8Async");
    scene.job = "gaussian sigma-x=7"; /* which takes more than plain shared memory */
    driver->data_centre = true;
    return injected + fail_each_use("cuFuncSetAttribute");
}

static void refuses_latecomers_with_the_cause(void)
{
    const TsBackend *gpu = test_context()->backends[0];
    TsWorker early = {gpu}, late = {gpu};
    if (!CHECK(ts_device_start(gpu, NULL) && gpu->join(&early) == TS_OK))
        return;
    CHECK(ts_device_check(&early, CUDA_ERROR_ILLEGAL_ADDRESS, "stumbling") == TS_FAILED);
    CHECK(gpu->join(&late) == TS_FAILED && strstr(late.error.message, "stumbling"));
    gpu->leave(&early);
}

/* While other workers have tiles in flight. */
static int lose_device_among_threads(void)
{
    enum { TRIES = 6 };
    CHECK(play(refuses_latecomers_with_the_cause, *driver) == 0);
    scene.threads = 4;
    for (int use = 1; use <= TRIES; use++)
        CHECK(play(recovers, failing("cuLaunchKernel", use, CUDA_ERROR_ILLEGAL_ADDRESS)) == 0);
    return TRIES;
}

static int check_refusal(void (*scenario)(void), FakeDriver faults, const char *reason)
{
    scene.expected_reason = reason;
    if (!CHECK(play(scenario, faults) == 0))
        printf("  for: %s\n", reason);
    return 1;
}

static int check_refusals(void)
{
    FakeDriver old = *driver, full = *driver;
    FakeDriver lost = failing("cuLaunchKernel", 2, CUDA_ERROR_ILLEGAL_ADDRESS);
    old.version -= 1000;
    full.device_bytes_free = 0;
    lost.stuck_for_good = true;
    const struct {
        const char *call;
        CUresult failure;
        const char *reason;
    } lasting[] = {
        {"cuInit", CUDA_ERROR_NO_DEVICE, "no NVIDIA GPU"},
        {"cuInit", CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, "while starting"},
        {"cuModuleLoadData", CUDA_ERROR_NO_BINARY_FOR_GPU, "no code for this GPU"},
        {"cuModuleLoadData", CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "no code for this GPU"},
    };
    int injected = check_refusal(gives_up, old, "too old");
    injected += check_refusal(stays_on_cpu, full, "out of memory");
    injected += check_refusal(outlives_the_device, lost, "lost for good");
    for (size_t index = 0; index < sizeof lasting / sizeof *lasting; index++)
        injected += check_refusal(gives_up, failing(lasting[index].call, 1, lasting[index].failure),
                                  lasting[index].reason);
    return injected;
}

static void works(void)
{
    TsReport report = run_and_compare();
    CHECK(on_gpu(report) && (report.shortcuts & TS_SHORTCUT_RESIDENT));
}

/* Whether this very build's fatbins load on a GeForce 10 card, under driver 525. */
static void check_oldest_machine(void)
{
    FakeDriver oldest = *driver;
    oldest.version = 12000;
    oldest.reads_fatbins = true;
    if (CUDA_VERSION >= 13000)
        check_refusal(gives_up, oldest, "too old");
    else if (OLDEST_ARCH > 61)
        check_refusal(gives_up, oldest, "no code for this GPU");
    else if (CHECK(play(works, oldest) == 0))
        puts("driver 525 runs this build on a Pascal card");
}

int main(void)
{
    driver = find_driver();
    if (!CHECK(driver != NULL))
        return checks_exit_status();
    scene.job = "sharpen sigma=9"; /* two passes, with a grid that is lost with the device */
    scene.threads = 1;             /* so that the count of uses is repeatable */
    check_oldest_machine();
    int injected = check_refusals();
    injected += fail_each_call();
    injected += lose_device_among_threads();
    printf("%d faults injected\n", injected);
    return checks_exit_status();
}
