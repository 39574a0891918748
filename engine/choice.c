#include "engine/choice.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "core/clock.h"
#include "cpu_fallback/cpu.h"
#include "engine/environment.h"
#include "engine/regions.h"
#include "engine/threads.h"
#include "gpu/gpu.h"

/* Measured on an H100 host: the driver, a context, and the first staging buffers. */
static const double cold_start_seconds = 0.45;
/* Waking the GPU's workers, and the last tile's trip, which nothing overlaps. */
static const double gpu_job_seconds = 3e-4;
/* A background start costs the user no time, only some memory. */
static const double savings_worth_a_start = 0.05;
static const double shortest_telling_time = 2e-3;

enum { REASONS_REMEMBERED = 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double log_corrections[2][TS_STAGE_KINDS]; /* by [is the GPU][a pass's first stage] */
static double savings_missed;

static const TsBackend *best_cpu(void)
{
    return ts_cpu_backends()[0];
}

void ts_backend_learn(const TsBackend *backend, const TsPass *pass, const TsRoundResult *round)
{
    if (round->measured_seconds < shortest_telling_time || round->estimated_seconds <= 0)
        return;
    bool gpu = strcmp(backend->name, "cuda") == 0;
    double seconds = round->measured_seconds / (gpu ? round->workers : 1);
    pthread_mutex_lock(&lock);
    double *correction = &log_corrections[gpu][pass->stages->kind];
    /* Slow runs are mostly accidents, such as a first load or a busy machine: they count little. */
    double surprise = log(seconds / round->estimated_seconds) - *correction;
    *correction += fmin(surprise / 2, 0.1);
    pthread_mutex_unlock(&lock);
}

static double seconds_on(bool gpu, const TsJob *job)
{
    const TsPlan *plan = job->plan;
    TsRegions regions = ts_regions(plan, job->region);
    int threads = gpu ? 1 : ts_job_threads(job); /* workers share the GPU and its link */
    double seconds = 0;

    pthread_mutex_lock(&lock);
    for (int index = 0; index < plan->pass_count; index++) {
        const TsPass *pass = &plan->passes[index];
        double alone = (gpu ? ts_gpu_estimate : best_cpu()->estimate)(
            pass, ts_pass_input_format(plan, index), regions.of_pass[index]);
        alone *= exp(log_corrections[gpu][pass->stages->kind]);
        seconds += (pass->whole_grid ? alone : alone / threads) + (gpu ? gpu_job_seconds : 0);
    }
    pthread_mutex_unlock(&lock);
    return seconds;
}

TsBackendChoice ts_backend_asked(const TsJob *job)
{
    return job->backend == TS_BACKEND_AUTO ? ts_environment_backend() : job->backend;
}

static bool gpu_is_sooner(const TsJob *job)
{
    double saving = seconds_on(false, job) - seconds_on(true, job);
    if (ts_gpu_state() == TS_GPU_WARM)
        return saving > 0;
    if (saving > cold_start_seconds)
        return true;
    pthread_mutex_lock(&lock);
    savings_missed += fmax(saving, 0);
    pthread_mutex_unlock(&lock);
    return false;
}

const TsBackend *ts_backend_choose(const TsJob *job, TsReport *report)
{
    TsBackendChoice asked = ts_backend_asked(job);
    if (asked == TS_BACKEND_CPU)
        return best_cpu();
    if (job->plan->source.format.sample > TS_F32) {
        ts_fail(&report->reason, "the GPU has no exact form of this filter at this precision");
        return best_cpu();
    }
    if (asked == TS_BACKEND_AUTO && ts_gpu_state() != TS_GPU_ABSENT && !gpu_is_sooner(job)) {
        ts_fail(&report->reason, "the CPU finishes this job sooner");
        return best_cpu();
    }
    double began = ts_now();
    const TsBackend *gpu = ts_gpu_start(&report->reason);
    report->start_ms = 1e3 * (ts_now() - began);
    return gpu ? gpu : best_cpu();
}

double ts_engine_estimate(const TsJob *job)
{
    if (ts_rect_area(job->region) <= 0)
        return 0;
    double on_cpu = seconds_on(false, job);
    if (ts_backend_asked(job) == TS_BACKEND_CPU || ts_gpu_state() == TS_GPU_ABSENT)
        return on_cpu;
    double start = ts_gpu_state() == TS_GPU_COLD ? cold_start_seconds : 0;
    return fmin(on_cpu, start + seconds_on(true, job));
}

bool ts_engine_start_gpu(void)
{
    TsError reason;
    return ts_gpu_start(&reason) != NULL;
}

void ts_backend_warm_up_if_due(void)
{
    pthread_mutex_lock(&lock);
    bool due = savings_missed > savings_worth_a_start;
    if (due)
        savings_missed = 0;
    pthread_mutex_unlock(&lock);
    if (due)
        ts_gpu_start_in_background();
}

bool ts_reason_is_news(const TsError *reason)
{
    static TsError heard[REASONS_REMEMBERED];
    static unsigned heard_count;
    bool news = true;

    pthread_mutex_lock(&lock);
    for (int index = 0; index < REASONS_REMEMBERED; index++)
        news = news && strcmp(heard[index].message, reason->message) != 0;
    if (news)
        heard[heard_count++ % REASONS_REMEMBERED] = *reason;
    pthread_mutex_unlock(&lock);
    return news;
}
