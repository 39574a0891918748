/* The engine's promises to its caller: progress, cancelling, the back end and the log. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/log.h"
#include "filters/filters.h"
#include "platform/platform.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

/* A job on a layer in memory, and what came of it. */
typedef struct {
    Case test;
    Image source, result;
    TsJob job;
    TsReport report;
} Rig;

static void rig_up(Rig *rig, TsSettings settings)
{
    rig->test = case_with(settings, (TsLayer){150, 110, {TS_U8, 3, TS_CURVE_SRGB}});
    rig->test.pattern = PATTERN_PHOTOGRAPH;
    rig->test.tile = (TsSize){32, 32};
    rig->test.threads = 3;
    rig->source = case_paint(&rig->test);
    rig->result = case_new_result(&rig->test);
    rig->job = case_job(&rig->test, &rig->source, &rig->result);
    rig->job.backend = TS_BACKEND_CPU;
}

static void rig_down(Rig *rig)
{
    image_free(&rig->source);
    image_free(&rig->result);
}

static bool runs_right(Rig *rig)
{
    image_free(&rig->result);
    rig->result = case_new_result(&rig->test);
    rig->job.results[0].memory = rig->result.view;
    if (ts_engine_run(test_context(), &rig->job, &rig->report) != TS_OK)
        return false;
    Expectation expectation = expectation_new(&rig->test, &rig->source.view);
    bool right = expectation_is_met(&expectation, &rig->result.view, NULL);
    expectation_free(&expectation);
    return right;
}

typedef struct {
    uintptr_t caller;
    int calls, cancel_at;
    double last;
    bool went_back, strayed, between;
} Watcher;

static bool watch(void *context, double fraction)
{
    Watcher *watcher = context;
    watcher->strayed |= ts_thread_id() != watcher->caller;
    watcher->went_back |= !(fraction >= watcher->last);
    watcher->between |= fraction > 0.25 && fraction < 0.75;
    watcher->last = fraction;
    return ++watcher->calls != watcher->cancel_at;
}

static TsStatus run_watched(Rig *rig, int threads, Watcher *watcher)
{
    TsJob job = rig->job;
    watcher->caller = ts_thread_id();
    job.threads = threads;
    job.progress = watch;
    job.progress_context = watcher;
    return ts_engine_run(test_context(), &job, &rig->report);
}

static void progress_rises_and_can_cancel(TsSettings settings)
{
    Rig rig;
    rig_up(&rig, settings);
    Watcher alone = {0}, among_others = {0};
    CHECK(run_watched(&rig, 1, &alone) == TS_OK);
    CHECK(!alone.went_back && alone.between && alone.last == 1);
    CHECK(run_watched(&rig, 3, &among_others) == TS_OK);
    CHECK(!among_others.strayed && !among_others.went_back && among_others.last == 1);

    Watcher at_once = {.cancel_at = 1}, midway = {.cancel_at = alone.calls / 2};
    CHECK(run_watched(&rig, 3, &at_once) == TS_CANCELLED && at_once.calls == 1);
    CHECK(run_watched(&rig, 1, &midway) == TS_CANCELLED && midway.calls == midway.cancel_at);
    CHECK(!rig.report.tell_user && image_guards_hold(&rig.result));
    CHECK(runs_right(&rig));
    rig_down(&rig);
}

static bool ran_on(const Rig *rig, const char *backend)
{
    return strcmp(rig->report.backend, backend) == 0;
}

static void the_back_end_is_chosen_as_asked(void)
{
    Rig rig;
    rig_up(&rig, settings_read("binomial"));
    rig.job.backend = TS_BACKEND_AUTO;
    CHECK(runs_right(&rig) && ran_on(&rig, "cpu") && !rig.report.tell_user);
    set_variable("TESSERA_BACKEND", "cpu");
    CHECK(runs_right(&rig) && ran_on(&rig, "cpu") && !rig.report.reason.message[0]);
    set_variable("TESSERA_BACKEND", "cuda");
    rig.job.backend = TS_BACKEND_CPU;
    CHECK(runs_right(&rig) && ran_on(&rig, "cpu") && !rig.report.reason.message[0]);
    const TsBackend *gpu = test_context()->backends[0];
    CHECK(gpu->device_calls->readiness(gpu) != TS_DEVICE_WARM);

    rig.job.backend = TS_BACKEND_AUTO;
    CHECK(runs_right(&rig));
    TsError why = {""};
    bool has_gpu = ts_context_start_devices(test_context(), &why);
    CHECK(ran_on(&rig, has_gpu ? "cuda" : "cpu") && rig.report.tell_user == !has_gpu);
    CHECK(has_gpu || (why.message[0] && strcmp(rig.report.reason.message, why.message) == 0));

    set_variable("TESSERA_BACKEND", "cpu");
    rig.job.backend = TS_BACKEND_CUDA;
    CHECK(runs_right(&rig) && ran_on(&rig, has_gpu ? "cuda" : "cpu"));
    CHECK(!rig.report.tell_user && strcmp(rig.report.reason.message, why.message) == 0);
    set_variable("TESSERA_BACKEND", NULL);
    rig_down(&rig);
}

static void each_run_appends_to_the_log(void)
{
    char path[] = "tessera-log-XXXXXX", lines[3][512] = {""};
    int file = mkstemp(path);
    FILE *log = file < 0 ? NULL : fdopen(file, "r");
    if (!log) {
        CHECK(log);
        return;
    }
    Rig rig;
    rig_up(&rig, settings_read("binomial"));
    CHECK(runs_right(&rig));
    set_variable("TESSERA_LOG", path);
    ts_engine_log("binomial", "first", &rig.job, &rig.report);
    ts_engine_log("binomial", "second", &rig.job, &rig.report);
    set_variable("TESSERA_LOG", "no-such-folder/log");
    ts_engine_log("binomial", "lost", &rig.job, &rig.report);
    set_variable("TESSERA_LOG", NULL);
    ts_engine_log("binomial", "unlogged", &rig.job, &rig.report);

    int count = 0;
    while (count < 3 && fgets(lines[count], sizeof lines[count], log))
        count++;
    CHECK(count == 2 && strstr(lines[0], "route=first ") && strstr(lines[1], "route=second "));
    CHECK(strstr(lines[0], "filter=binomial ") && strstr(lines[0], "backend=cpu "));
    CHECK(strstr(lines[0], rig.report.device) && strstr(lines[0], "reason="));
    CHECK(strstr(lines[0], "start_ms=") && strstr(lines[0], "total_ms="));
    fclose(log);
    unlink(path);
    rig_down(&rig);
}

int main(void)
{
    set_variable("TESSERA_BACKEND", NULL);
    set_variable("TESSERA_LOG", NULL);
    the_back_end_is_chosen_as_asked();
    each_run_appends_to_the_log();
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        printf("%s\n", (*filter)->name);
        if (ts_output_count(*filter) == 1)
            progress_rises_and_can_cancel(ts_settings_initial(*filter));
    }
    progress_rises_and_can_cancel(settings_read("gaussian sigma-x=12 sigma-y=300"));
    return checks_exit_status();
}
