#include "engine/passes.h"

#include <stdlib.h>

#include "engine/estimate.h"

const TsBackend *ts_backend_for(const TsRunningJob *running, const TsPass *pass)
{
    return ts_backend_can_run(running->backend, pass) ? running->backend
                                                      : ts_context_fallback(running->context);
}

/* The one place where the CPU takes over. False if it cannot go on with this pass: because it was
 * the CPU that failed, or because the job's images are on the device, or were cut to its size. */
static bool fall_back(TsRunningJob *running, const TsBackend *failed, const TsOutcome *failure)
{
    running->report->reason = failure->error;
    if (failure->status == TS_NO_MEMORY)
        ts_fail(&running->report->reason, "%s: out of memory", failed->device);
    if (failed == ts_context_fallback(running->context))
        return false;
    running->backend = ts_context_fallback(running->context);
    running->grids.device = NULL;
    running->device_gave_up = true;
    running->starts_over = running->slabs.mirrored || ts_grids_are_resident(&running->grids);
    return !running->starts_over;
}

static void take_note(TsRunningJob *running, const TsBackend *backend, const TsOutcome *outcome,
                      TsSeconds *seconds)
{
    TsReport *report = running->report;
    size_t bytes = ts_grids_bytes(&running->grids) + outcome->peak_bytes;
    report->peak_bytes = bytes > report->peak_bytes ? bytes : report->peak_bytes;
    report->shortcuts |= outcome->shortcuts;
    if (!seconds->backend || seconds->backend == backend)
        *seconds = (TsSeconds){backend, seconds->estimated + outcome->estimated_seconds,
                               seconds->measured + outcome->measured_seconds};
}

/* Runs the workers over `pending`, and leaves there what is still to do. */
static TsOutcome attempt(const TsBackend *backend, const TsPassWork *work, const TsTiling *tiling,
                         TsRects *pending)
{
    TsRects tiles = ts_tiling_cut(tiling, *pending);
    if (!tiles.rects)
        return (TsOutcome){.status = TS_NO_MEMORY};
    size_t cut_count = tiles.count;
    TsOutcome outcome = ts_workers_run(work, backend, tiling, &tiles);
    /* If no tile was done, the next cut is free to make larger ones. */
    if (tiles.count < cut_count) {
        free(pending->rects);
        *pending = tiles;
    } else {
        free(tiles.rects);
    }
    return outcome;
}

static bool is_resident(const TsRunningJob *running, const TsPass *pass)
{
    return running->slabs.mirrored &&
           ts_grids_image_on_device(&running->grids, pass->reads.at[0]).resident &&
           ts_grids_image_on_device(&running->grids, pass->writes.at[0]).resident;
}

static TsTilingOrder order_for(const TsRunningJob *running, const TsPass *pass, TsRect region)
{
    const TsGrids *grids = &running->grids;
    bool resident = pass && is_resident(running, pass);
    /* Mirrors that have a budget of their own take nothing from the streaming workers'. */
    bool apart = running->slabs.mirrored && !running->budget.covers_halos && !resident;
    return (TsTilingOrder){
        .job = running->job,
        .backend = pass ? ts_backend_for(running, pass) : running->backend,
        .pass = pass,
        .input = pass ? ts_grids_image(grids, pass->reads.at[0]).pixels.memory : (TsView){0},
        .region = region,
        .threads = ts_job_threads(running->context, running->job),
        .budget = apart ? running->budget
                        : ts_budget_beside(running->slabs.budget, ts_grids_bytes(grids)),
        .resident = resident,
    };
}

static TsTiling tiling_for(const TsPassWork *work, const TsTilingOrder *order)
{
    if (work->pass)
        return ts_tiling_choose(order);
    TsImage image = ts_grids_image(work->grids, work->mirrored);
    return ts_tiling_for_trip(order, &image.pixels, image.layer.format);
}

TsStatus ts_run_pass(TsRunningJob *running, const TsPassWork *work, TsRect region,
                     TsSeconds *seconds)
{
    TsRects pending = {calloc(TS_MOST_PARTS, sizeof region)};
    if (!pending.rects)
        return TS_NO_MEMORY;
    TsTilingOrder order = order_for(running, work->pass, region);
    pending.count = ts_tiling_part_rim(&order, pending.rects);

    TsOutcome outcome;
    do {
        order = order_for(running, work->pass, region);
        TsTiling tiling = tiling_for(work, &order);
        do {
            outcome = attempt(order.backend, work, &tiling, &pending);
            take_note(running, order.backend, &outcome, seconds);
        } while (outcome.status == TS_NO_MEMORY && pending.count && ts_tiling_retreat(&tiling));
    } while (outcome.status != TS_CANCELLED && pending.count &&
             fall_back(running, order.backend, &outcome));

    free(pending.rects);
    return outcome.status == TS_CANCELLED || pending.count ? outcome.status : TS_OK;
}

TsStatus ts_run_trip(TsRunningJob *running, const TsNode *mirrored, TsSeconds *seconds)
{
    TsPassWork work = {&running->grids, NULL, mirrored, &running->progress};
    TsRect held = ts_grids_image_on_device(&running->grids, mirrored).held;
    return ts_run_pass(running, &work, held, seconds);
}
