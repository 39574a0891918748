#include "engine/estimate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/environment.h"
#include "engine/regions.h"
#include "engine/threads.h"

/* The driver, a context, and the first staging buffers. */
static const double usual_start_seconds = 0.45;
/* Waking a device's workers, and the last tile's trip, which nothing overlaps. */
static const double device_pass_seconds = 3e-4;

static const TsSpeed host_speed = {1, 1e12};

int ts_job_threads(const TsContext *context, const TsJob *job)
{
    int threads = job->threads > 0 ? job->threads : context->threads;
    return ts_min(ts_ceil_div(threads, ts_environment_crowding()), TS_MAX_THREADS);
}

static TsSpeed own_speed(const TsBackend *backend)
{
    return backend->device_calls ? backend->device_calls->speed(backend) : host_speed;
}

static double seconds_at(TsSpeed speed, TsCost cost)
{
    return cost.seconds / speed.computing + cost.link_bytes / speed.link_bytes_per_second;
}

double ts_pass_seconds(const TsBackend *backend, const TsPass *pass, TsRect tile)
{
    return seconds_at(own_speed(backend), backend->cost(pass, tile));
}

/* Locks the context. What was learned of another device than the one that is running is dropped. */
static TsLearned *lock_learned(TsContext *context, int index)
{
    const TsBackend *backend = context->backends[index];
    const TsDeviceCalls *calls = backend->device_calls;
    bool is_running = !calls || calls->readiness(backend) == TS_DEVICE_WARM;
    TsSpeed speed = own_speed(backend);
    TsLearned *learned = &context->learned[index];

    ts_lock(&context->lock);
    if (is_running ? strcmp(learned->device, backend->device) != 0 : !*learned->device) {
        *learned = (TsLearned){.speed = speed, .start_seconds = usual_start_seconds};
        snprintf(learned->device, sizeof learned->device, "%s", is_running ? backend->device : "");
        context->unsaved_learning += calls && is_running;
    }
    return learned;
}

static TsLearned learned_of(TsContext *context, int backend)
{
    TsLearned learned = *lock_learned(context, backend);
    ts_unlock(&context->lock);
    return learned;
}

/* A device's workers share it and its link. */
static double corrected_seconds(TsContext *context, int index, const TsJob *job, const TsPass *pass,
                                TsRect region)
{
    if (!ts_backend_can_run(context->backends[index], pass))
        index = context->backend_count - 1;
    const TsBackend *backend = context->backends[index];
    TsLearned learned = learned_of(context, index);
    double alone = seconds_at(learned.speed, backend->cost(pass, region)) *
                   exp(learned.log_corrections[pass->lead]);
    if (backend->device_calls)
        return alone + device_pass_seconds;
    return pass->whole ? alone : alone / ts_job_threads(context, job);
}

double ts_job_seconds(TsContext *context, int backend, const TsJob *job)
{
    double seconds = 0;
    TsGoals goals = ts_goals(job);
    for (const TsGoal *goal = goals.at; goal < goals.at + goals.count; goal++) {
        TsRegions regions = ts_regions(job->plan, *goal);
        for (int pass = 0; pass <= goal->pass; pass++)
            if (regions.of_pass[pass].width)
                seconds += corrected_seconds(context, backend, job, &job->plan->passes[pass],
                                             regions.of_pass[pass]);
    }
    return seconds;
}

double ts_start_seconds(TsContext *context, int backend)
{
    /* A driver starts one process at a time. */
    return learned_of(context, backend).start_seconds * ts_environment_crowding();
}

void ts_learn_pass(TsContext *context, const TsBackend *backend, const TsPass *pass,
                   double estimated, double measured)
{
    int index = 0;
    while (context->backends[index] != backend)
        index++;
    double *correction = &lock_learned(context, index)->log_corrections[pass->lead];
    /* Slow runs are mostly accidents, such as a first load or a busy machine: they count little. */
    double change = fmin((log(measured / estimated) - *correction) / 2, 0.1);
    *correction += change;
    context->unsaved_learning += change;
    ts_unlock(&context->lock);
}

void ts_learn_start(TsContext *context, int backend, double seconds)
{
    TsLearned *learned = lock_learned(context, backend);
    double mean = (learned->start_seconds + fmin(seconds, 2 * learned->start_seconds)) / 2;
    context->unsaved_learning += log(mean / learned->start_seconds);
    learned->start_seconds = mean;
    ts_unlock(&context->lock);
}
