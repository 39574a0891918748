/* How `auto` weighs a device against the CPU, by its figures and by what was learned. The device
 * is made up, and the jobs are only foreseen. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_fallback/cpu.h"
#include "engine/choice.h"
#include "engine/estimate.h"
#include "tests/support/case.h"
#include "tests/support/checks.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

enum { DEVICE, CPU };

static const TsSpeed quick = {1000, 1e12}, slow = {0.01, 1e10};
static TsReadiness state;
static TsSpeed figures;
static TsBackend device;
static TsContext context;
static TsJob job;

static TsReadiness readiness(const TsBackend *backend)
{
    (void)backend;
    return state;
}

static TsSpeed speed(const TsBackend *backend)
{
    (void)backend;
    return state == TS_DEVICE_WARM ? figures : slow;
}

static bool fail_to_start(const TsBackend *backend, TsError *error)
{
    (void)backend;
    return ts_fail(error, "there is none");
}

static bool runs_nothing(const TsStage *stage)
{
    (void)stage;
    return false;
}

static void begin_process(const char *name, TsReadiness first_state, TsSpeed own_figures)
{
    static const TsDeviceCalls calls = {readiness, fail_to_start, .speed = speed};
    const TsBackend *cpu = ts_cpu_backends()[0];
    device = (TsBackend){"cuda", name, &calls, .cost = cpu->cost};
    state = first_state;
    figures = own_figures;
    ts_context_init_with(&context, (const TsBackend *[]){&device, cpu, NULL});
}

static int chosen(void)
{
    return ts_backend_foresee(&context, &job).backend;
}

static void the_figures_decide_at_first(void)
{
    begin_process("card", TS_DEVICE_WARM, quick);
    CHECK(chosen() == DEVICE);
    begin_process("card", TS_DEVICE_WARM, slow);
    CHECK(chosen() == CPU);
}

static void a_device_that_disappoints_is_left(void)
{
    begin_process("card", TS_DEVICE_WARM, (TsSpeed){4, 1e12});
    CHECK(chosen() == DEVICE);
    ts_learn_pass(&context, &device, job.plan->passes, 1, 50);
    CHECK(chosen() == DEVICE); /* once may be an accident */
    for (int run = 0; run < 20; run++)
        ts_learn_pass(&context, &device, job.plan->passes, 1, 50);
    CHECK(chosen() == CPU);
}

static void a_later_process_knows_the_cold_device(void)
{
    TsLearned learned[TS_MAX_BACKENDS];
    begin_process("card", TS_DEVICE_WARM, quick);
    chosen();
    CHECK(ts_context_take_news(&context, learned) && !ts_context_take_news(&context, learned));

    begin_process("", TS_DEVICE_COLD, quick);
    CHECK(chosen() == CPU);
    ts_context_recall(&context, DEVICE, &learned[DEVICE]);
    CHECK(chosen() == DEVICE);

    begin_process("another card", TS_DEVICE_WARM, slow);
    ts_context_recall(&context, DEVICE, &learned[DEVICE]);
    CHECK(chosen() == CPU);

    begin_process("", TS_DEVICE_COLD, quick);
    learned[DEVICE].log_corrections[TS_STAGE_BOX] = NAN;
    ts_context_recall(&context, DEVICE, &learned[DEVICE]);
    CHECK(chosen() == CPU);
}

static bool is_left_because(const char *words)
{
    TsReport report = {0};
    return ts_backend_choose(&context, &job, &report) != &device &&
           strstr(report.reason.message, words);
}

static void no_reason_claims_a_device_that_was_never_seen(void)
{
    begin_process("card", TS_DEVICE_WARM, slow);
    CHECK(is_left_because("sooner"));
    begin_process("", TS_DEVICE_COLD, slow);
    CHECK(is_left_because("not worth looking for a GPU"));
    device.can_run = runs_nothing;
    CHECK(is_left_because("only the CPU"));
    state = TS_DEVICE_ABSENT;
    CHECK(is_left_because("there is none"));
}

int main(void)
{
    set_variable("TESSERA_BACKEND", NULL);
    Case test = case_with(settings_read("median radius=40"), (TsLayer){6000, 4000, {TS_F32, 4}});
    job = (TsJob){case_plan(&test), test.region, .threads = 2};
    the_figures_decide_at_first();
    a_device_that_disappoints_is_left();
    a_later_process_knows_the_cold_device();
    no_reason_claims_a_device_that_was_never_seen();
    return checks_exit_status();
}
