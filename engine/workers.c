#include "engine/workers.h"

#include <stdatomic.h>

#include "engine/estimate.h"
#include "engine/threads.h"
#include "engine/tile.h"

enum { PAGE = 4096 };

typedef struct {
    const TsPassWork *work;
    const TsBackend *backend;
    TsRects tiles; /* a committed tile's width becomes 0 */
    bool resident;
    size_t bytes_per_worker;
    atomic_size_t next_tile;
    atomic_llong pixels_done;
    atomic_bool stopped, cancelled;
    TsLock outcome_lock;
    TsOutcome outcome;
} Queue;

typedef struct {
    TsWorker worker; /* first, so that keep_going can find the rest */
    Queue *queue;
    TsRect tile;
    TsOutcome outcome;
} TileWorker;

static bool keep_going(TsWorker *worker, double fraction)
{
    TileWorker *self = (TileWorker *)worker;
    Queue *queue = self->queue;
    const TsJob *job = queue->work->grids->job;
    TsProgress *progress = queue->work->progress;

    if (job->progress && !queue->cancelled && ts_thread_id() == progress->caller) {
        double pixels = (double)queue->pixels_done + fraction * (double)ts_rect_area(self->tile);
        double done = progress->done + pixels * queue->work->progress_per_pixel;
        if (done > progress->shown)
            progress->shown = done < 1 ? done : 1;
        if (!job->progress(job->progress_context, progress->shown))
            queue->cancelled = true;
    }
    return !queue->cancelled;
}

static TsStatus do_tile(TileWorker *self)
{
    const TsPassWork *work = self->queue->work;
    TsWorker *worker = &self->worker;
    double *seconds = &self->outcome.measured_seconds;
    if (!work->pass)
        return ts_tile_carry(worker, work->grids, work->mirrored, self->tile, seconds);
    return (worker->backend->device_calls ? ts_tile_on_device : ts_tile_on_host)(
        worker, work->grids, work->pass, self->tile, seconds);
}

/* Blocks left by earlier tiles can be too large to leave room for the rest. So a tile that does not
 * fit is tried again in an empty arena, and leaves one behind. */
static TsStatus fit_tile(TileWorker *self)
{
    TsArena *arena = self->worker.arena;
    const TsArena *staging = self->worker.staging;
    bool inherits = arena->held > 0;
    for (;; inherits = false) {
        TsStatus status = do_tile(self);
        ts_arena_rewind(arena, 0);
        size_t bytes = arena->held + (staging ? staging->held : 0);
        if (bytes > self->outcome.peak_bytes)
            self->outcome.peak_bytes = bytes;
        if (status == TS_NO_MEMORY)
            ts_arena_trim(arena, NULL);
        if (status != TS_NO_MEMORY || !inherits)
            return status;
    }
}

static void share_out(TsWorker *worker, size_t bytes)
{
    if (worker->staging) {
        size_t staging = bytes / 2 < TS_STAGING_BYTES ? bytes / 2 : TS_STAGING_BYTES;
        ts_arena_set_limit(worker->staging, (staging / PAGE + (staging < PAGE)) * PAGE);
        bytes -= staging;
    }
    ts_arena_set_limit(worker->arena, bytes);
}

static TsStatus take_tiles(TileWorker *self)
{
    Queue *queue = self->queue;
    const TsPass *pass = queue->work->pass;
    share_out(&self->worker, queue->bytes_per_worker);

    while (keep_going(&self->worker, 0) && !queue->stopped) {
        size_t index = queue->next_tile++;
        if (index >= queue->tiles.count)
            break;
        self->tile = queue->tiles.rects[index];
        TsStatus status = fit_tile(self);
        if (status != TS_OK)
            return status;
        self->outcome.estimated_seconds +=
            pass ? ts_pass_seconds(queue->backend, pass, self->tile) : 0;
        queue->pixels_done += ts_rect_area(self->tile);
        queue->tiles.rects[index].width = 0;
    }
    return TS_OK;
}

static void run_worker(int index, int count, void *data)
{
    (void)index, (void)count;
    Queue *queue = data;
    TileWorker self = {.worker = {queue->backend, queue->resident, .keep_going = keep_going},
                       .queue = queue};
    TsStatus status = queue->backend->join(&self.worker);
    if (status == TS_OK) {
        status = take_tiles(&self);
        queue->backend->leave(&self.worker);
    }
    if (status != TS_OK)
        queue->stopped = true;

    ts_lock(&queue->outcome_lock);
    if (status > queue->outcome.status) {
        queue->outcome.status = status;
        queue->outcome.error = self.worker.error;
    }
    queue->outcome.workers++;
    queue->outcome.shortcuts |= self.worker.shortcuts;
    queue->outcome.peak_bytes += self.outcome.peak_bytes;
    queue->outcome.estimated_seconds += self.outcome.estimated_seconds;
    queue->outcome.measured_seconds += self.outcome.measured_seconds;
    ts_unlock(&queue->outcome_lock);
}

TsOutcome ts_workers_run(const TsPassWork *work, const TsBackend *backend, const TsTiling *tiling,
                         TsRects *tiles)
{
    int workers = tiles->count < (size_t)tiling->workers ? (int)tiles->count : tiling->workers;
    Queue queue = {
        .work = work,
        .backend = backend,
        .tiles = *tiles,
        .resident = tiling->resident,
        .bytes_per_worker = tiling->bytes / (size_t)workers,
        .outcome_lock = TS_UNLOCKED,
    };
    TsDistribute *distribute = work->grids->job->distribute;
    (distribute ? distribute : ts_distribute)(workers, run_worker, &queue);

    work->progress->done += (double)queue.pixels_done * work->progress_per_pixel;
    tiles->count = 0;
    for (size_t index = 0; index < queue.tiles.count; index++)
        if (tiles->rects[index].width)
            tiles->rects[tiles->count++] = tiles->rects[index];
    if (queue.cancelled)
        queue.outcome.status = TS_CANCELLED;
    /* A device's workers share it and its link. */
    if (backend->device_calls)
        queue.outcome.measured_seconds /= queue.outcome.workers;
    return queue.outcome;
}
