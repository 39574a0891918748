#include "engine/choice.h"

#include <string.h>

#include "engine/environment.h"
#include "engine/estimate.h"
#include "platform/platform.h"

/* A background start costs the user no time, only some memory; but in a batch, more of both for
 * each process that makes one. */
static const double savings_worth_a_start = 0.05;

static TsBackendChoice asked_for(const TsJob *job)
{
    return job->backend == TS_BACKEND_AUTO ? ts_environment_backend() : job->backend;
}

bool ts_job_asks_for_device(const TsJob *job)
{
    return asked_for(job) > TS_BACKEND_CPU;
}

static bool is_allowed(const TsBackend *device, const TsJob *job)
{
    static const char *const names[] = {[TS_BACKEND_CPU] = "cpu", [TS_BACKEND_CUDA] = "cuda"};
    TsBackendChoice asked = asked_for(job);
    return asked == TS_BACKEND_AUTO || strcmp(names[asked], device->name) == 0;
}

/* Passes that only prepare the last one may be left to the fallback. */
static bool suits(const TsBackend *device, const TsPlan *plan)
{
    return ts_backend_can_run(device, &plan->passes[plan->pass_count - 1]);
}

/* Says why each device lost, and adds to `missed` what a cold one would have saved if warm. */
static TsChoiceOfBackend weigh(TsContext *context, const TsJob *job, TsError *reason,
                               double *missed)
{
    int fallback = context->backend_count - 1;
    double on_host = ts_job_seconds(context, fallback, job);
    TsChoiceOfBackend best = {fallback, on_host};
    for (int index = 0; index < fallback; index++) {
        const TsBackend *device = context->backends[index];
        TsReadiness readiness = device->device_calls->readiness(device);
        if (!is_allowed(device, job))
            continue;
        if (readiness == TS_DEVICE_ABSENT) {
            device->device_calls->start(device, reason);
            continue;
        }
        if (!suits(device, job->plan)) {
            ts_fail(reason, "only the CPU has an exact form of this filter at this precision");
            continue;
        }
        double warm = ts_job_seconds(context, index, job);
        double seconds =
            warm + (readiness == TS_DEVICE_COLD ? ts_start_seconds(context, index) : 0);
        if (seconds < best.seconds || ts_job_asks_for_device(job)) {
            best = (TsChoiceOfBackend){index, seconds};
        } else {
            /* Until a device has been started, nobody knows whether there is one. */
            ts_fail(reason, readiness == TS_DEVICE_WARM
                                ? "the CPU finishes this job sooner"
                                : "this job is not worth looking for a GPU");
            missed[index] = readiness == TS_DEVICE_COLD && warm < on_host ? on_host - warm : 0;
        }
    }
    return best;
}

TsChoiceOfBackend ts_backend_foresee(TsContext *context, const TsJob *job)
{
    return weigh(context, job, NULL, (double[TS_MAX_BACKENDS]){0});
}

const TsBackend *ts_backend_choose(TsContext *context, const TsJob *job, TsReport *report)
{
    double missed[TS_MAX_BACKENDS] = {0};
    int chosen = weigh(context, job, &report->reason, missed).backend;
    ts_lock(&context->lock);
    for (int index = 0; index < context->backend_count; index++)
        context->savings_missed[index] += missed[index];
    ts_unlock(&context->lock);

    const TsBackend *backend = context->backends[chosen];
    if (!backend->device_calls)
        return backend;
    report->reason = (TsError){0};
    bool was_cold = backend->device_calls->readiness(backend) == TS_DEVICE_COLD;
    double began = ts_now();
    bool started = backend->device_calls->start(backend, &report->reason);
    report->start_ms = 1e3 * (ts_now() - began);
    if (started && was_cold)
        ts_learn_start(context, chosen, ts_now() - began);
    return started ? backend : ts_context_fallback(context);
}

void ts_backend_warm_up_if_due(TsContext *context)
{
    for (int index = 0; index < context->backend_count; index++) {
        ts_lock(&context->lock);
        bool due =
            context->savings_missed[index] > savings_worth_a_start * ts_environment_sharers();
        if (due)
            context->savings_missed[index] = 0;
        ts_unlock(&context->lock);
        if (due)
            context->backends[index]->device_calls->start_in_background(context->backends[index]);
    }
}
