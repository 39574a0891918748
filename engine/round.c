#include "engine/round.h"

#include "core/clock.h"
#include "engine/threads.h"

enum { CACHE_BYTES = 16 << 20 };

typedef struct {
    const TsPassWork *work;
    const TsBackend *backend;
    TsRects tiles; /* a committed tile's width becomes 0 */
    size_t bytes_per_worker;
    atomic_size_t next_tile;
    atomic_llong pixels_done;
    atomic_bool stopped, cancelled;
    pthread_mutex_t result_lock;
    TsRoundResult result;
} Round;

typedef struct {
    TsWorker worker; /* first, so that keep_going can find the rest */
    Round *round;
    TsRect tile;
    TsRoundResult result;
} Hand;

static bool keep_going(TsWorker *worker, double fraction)
{
    Hand *hand = (Hand *)worker;
    Round *round = hand->round;
    const TsJob *job = round->work->job;
    TsProgress *progress = round->work->progress;

    if (job->progress && !round->cancelled && pthread_equal(pthread_self(), progress->caller)) {
        double pixels = (double)round->pixels_done + fraction * (double)ts_rect_area(hand->tile);
        double done = progress->done + pixels * round->work->progress_per_pixel;
        if (done > progress->shown)
            progress->shown = done < 1 ? done : 1;
        if (!job->progress(job->progress_context, progress->shown))
            round->cancelled = true;
    }
    return !round->cancelled;
}

/* The driver copies pageable memory on one thread, so workers do better to stage it themselves. */
static bool borrow(const Round *round, const TsImage *image, TsView *view, size_t slack)
{
    bool suits = round->backend->staging == &ts_heap || image->pixels.pinned;
    return suits && ts_image_borrow(image, view, slack);
}

static bool stage(const Hand *hand, TsView *view)
{
    bool is_large = ts_view_row_bytes(view) * (size_t)view->rect.height > TS_LARGEST_STAGING;
    const TsAllocator *allocator = is_large ? &ts_heap : hand->round->backend->staging;
    return ts_view_allocate(view, hand->worker.arena, allocator, hand->tile.x);
}

static bool fetch(Hand *hand, const TsImage *image, TsRect rect, TsView *view)
{
    const Round *round = hand->round;
    *view = (TsView){.rect = rect, .format = image->layer.format};
    if (borrow(round, image, view, TS_ROW_SLACK))
        return true;
    if (!stage(hand, view))
        return false;
    ts_image_read(image, round->work->job->plan->border, view);
    return true;
}

static bool fetch_tile(Hand *hand, TsTile *tile)
{
    const TsPassWork *work = hand->round->work;
    const TsStage *last = &work->pass->stages[work->pass->stage_count - 1];
    if (work->pass->whole_grid) {
        tile->input = ts_view_crop(&work->input->pixels.memory, hand->tile);
        return true;
    }
    if (!fetch(hand, work->input, ts_pass_input_rect(work->pass, hand->tile), &tile->input))
        return false;
    if (work->input == work->source && ts_rect_contains(tile->input.rect, hand->tile))
        tile->source = ts_view_crop(&tile->input, hand->tile);
    else if (ts_finish_reads_source(last->finish.kind, last->output_format))
        return fetch(hand, work->source, hand->tile, &tile->source);
    return true;
}

static TsStatus compute_tile(Hand *hand)
{
    const TsPassWork *work = hand->round->work;
    const TsBackend *backend = hand->round->backend;
    TsTile tile = {.output = {.rect = hand->tile, .format = work->output->layer.format}};

    bool in_place = work->pass->whole_grid ? ts_image_borrow(work->output, &tile.output, 0)
                                           : borrow(hand->round, work->output, &tile.output, 0);
    if (!in_place && !stage(hand, &tile.output))
        return TS_NO_MEMORY;
    if (!fetch_tile(hand, &tile))
        return TS_NO_MEMORY;
    tile.output_outgrows_caches =
        in_place && tile.output.stride * work->output->held.height > CACHE_BYTES;

    double began = ts_now();
    TsStatus status = backend->run(&hand->worker, work->pass, &tile);
    if (status != TS_OK)
        return status;
    hand->result.measured_seconds += ts_now() - began;
    hand->result.estimated_seconds += backend->estimate(work->pass, tile.input.format, hand->tile);
    if (!in_place)
        ts_image_write(work->output, &tile.output);
    return TS_OK;
}

/* Blocks left by earlier tiles can be too large to leave room for the rest. So a tile that does not
 * fit is tried again in an empty arena, and leaves one behind. */
static TsStatus fit_tile(Hand *hand)
{
    TsArena *arena = hand->worker.arena;
    bool inherits = arena->held > 0;
    for (;; inherits = false) {
        TsStatus status = compute_tile(hand);
        ts_arena_rewind(arena, 0);
        if (arena->held > hand->result.peak_bytes)
            hand->result.peak_bytes = arena->held;
        if (status == TS_NO_MEMORY)
            ts_arena_trim(arena, NULL);
        if (status != TS_NO_MEMORY || !inherits)
            return status;
    }
}

static TsStatus take_tiles(Hand *hand)
{
    Round *round = hand->round;
    ts_arena_set_limit(hand->worker.arena, round->bytes_per_worker);

    while (keep_going(&hand->worker, 0) && !round->stopped) {
        size_t index = round->next_tile++;
        if (index >= round->tiles.count)
            break;
        hand->tile = round->tiles.rects[index];
        TsStatus status = fit_tile(hand);
        if (status != TS_OK)
            return status;
        round->pixels_done += ts_rect_area(hand->tile);
        round->tiles.rects[index].width = 0;
    }
    return TS_OK;
}

static void run_worker(int index, int count, void *data)
{
    (void)index, (void)count;
    Round *round = data;
    Hand hand = {.worker = {.keep_going = keep_going}, .round = round};
    TsStatus status = round->backend->join(&hand.worker);
    if (status == TS_OK) {
        status = take_tiles(&hand);
        round->backend->leave(&hand.worker);
    }
    if (status != TS_OK)
        round->stopped = true;

    pthread_mutex_lock(&round->result_lock);
    if (status > round->result.status) {
        round->result.status = status;
        round->result.error = hand.worker.error;
    }
    round->result.workers++;
    round->result.peak_bytes += hand.result.peak_bytes;
    round->result.estimated_seconds += hand.result.estimated_seconds;
    round->result.measured_seconds += hand.result.measured_seconds;
    pthread_mutex_unlock(&round->result_lock);
}

TsRoundResult ts_round_run(const TsPassWork *work, const TsBackend *backend, const TsTiling *tiling,
                           TsRects *tiles)
{
    int workers = tiles->count < (size_t)tiling->workers ? (int)tiles->count : tiling->workers;
    Round round = {
        .work = work,
        .backend = backend,
        .tiles = *tiles,
        .bytes_per_worker = tiling->bytes / (size_t)workers,
        .result_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    (work->job->distribute ? work->job->distribute : ts_distribute)(workers, run_worker, &round);
    pthread_mutex_destroy(&round.result_lock);

    work->progress->done += (double)round.pixels_done * work->progress_per_pixel;
    tiles->count = 0;
    for (size_t index = 0; index < round.tiles.count; index++)
        if (tiles->rects[index].width)
            tiles->rects[tiles->count++] = tiles->rects[index];
    if (round.cancelled)
        round.result.status = TS_CANCELLED;
    return round.result;
}
