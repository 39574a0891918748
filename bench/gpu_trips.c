#include "bench/gpu_trips.h"

#include <stdio.h>
#include <stdlib.h>

#include "bench/gpu_clock.h"
#include "bench/times.h"
#include "gpu/launch.h"
#include "platform/platform.h"

enum { TRIPS = 7, FEW_THREADS = 4 };

static const double brief_milliseconds = 25;

static int by_time(const void *a, const void *b)
{
    return compare_times(&((const TsReport *)a)->total_ms, &((const TsReport *)b)->total_ms);
}

static bool median_trip(TsContext *context, TsJob job, int threads, int trips, TsReport *median)
{
    TsReport reports[TRIPS];
    job.threads = threads;
    for (int trip = 0; trip < trips; trip++)
        if (ts_engine_run(context, &job, &reports[trip]) != TS_OK || *reports[trip].reason.message)
            return false;
    qsort(reports, trips, sizeof *reports, by_time);
    *median = reports[trips / 2];
    return true;
}

/* Asking for the impossible frees what earlier rows left on the device, so that it does not count.
 */
static void free_idle_memory(const TsBackend *gpu)
{
    gpu->memory->allocate(gpu->memory->owner, (size_t)1 << 46);
}

/* Pinned pixels need no fetching, so a few threads can do as well as one for each core. */
bool gpu_time_trips(TsContext *context, const TsJob *job, bool slow)
{
    TsReport first, all, few;
    if (!median_trip(context, *job, 0, 1, &first))
        return false;
    free_idle_memory(context->backends[0]);
    for (int run = 0; run < 2; run++) /* the first takes its memory anew */
        if (!median_trip(context, *job, 0, 1, &all))
            return false;
    bool brief = all.total_ms < brief_milliseconds * (double)ts_rect_area(job->region) / 24e6 + 5;
    if (brief && !(median_trip(context, *job, 0, TRIPS, &all) &&
                   median_trip(context, *job, FEW_THREADS, TRIPS, &few)))
        return false;
    printf(" | trip %7.2f ms, %4zu MB, first %.1f", all.total_ms, all.peak_bytes >> 20,
           first.total_ms);
    if (brief)
        printf(", on %d threads %.2f", FEW_THREADS, few.total_ms);
    if (slow) {
        gpu_watch_launches(false);
        bool done = median_trip(context, *job, 1, 1, &few);
        printf(", longest launch %.1f ms", gpu_stop_watching());
        return done;
    }
    return true;
}

static bool queue_copy(TsWorker *worker, const TsView *pair, TsDirection direction)
{
    bool up = direction == TS_TO_DEVICE;
    return ts_gpu_copy(worker, &pair[up], &pair[!up], pair->rect, direction) == TS_OK;
}

bool gpu_time_link(TsWorker *worker, size_t bytes)
{
    enum { ROW_BYTES = 1 << 16 };
    const TsBackend *gpu = worker->backend;
    TsView views[2][2];
    for (int index = 0; index < 4; index++) {
        TsView *view = &views[index / 2][index % 2];
        *view = (TsView){NULL, ROW_BYTES, {0, 0, ROW_BYTES, (int)(bytes / ROW_BYTES)}, {TS_U8, 1}};
        view->data = ts_arena_take(worker->arena, index % 2 ? gpu->memory : gpu->staging, bytes);
        if (!view->data)
            return false;
    }
    TsWorker other = {gpu};
    if (ts_device_join(&other) != TS_OK)
        return false;
    double times[TRIPS];
    bool done = true;
    for (int trip = 0; trip < TRIPS; trip++) {
        double began = ts_now();
        done = done && queue_copy(worker, views[0], TS_TO_DEVICE) &&
               queue_copy(&other, views[1], TS_TO_HOST) && !ts_gpu_wait(worker) &&
               !ts_gpu_wait(&other);
        times[trip] = 1e3 * (ts_now() - began);
    }
    ts_device_leave(&other);
    ts_arena_rewind(worker->arena, 0);
    sort_times(times, TRIPS);
    printf("RGBA8 up and down at once, with no kernel: %.2f ms\n", times[TRIPS / 2]);
    return done;
}
