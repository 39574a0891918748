#include "engine/engine.h"

#include <stdlib.h>

#include "engine/choice.h"
#include "engine/environment.h"
#include "engine/estimate.h"
#include "engine/regions.h"
#include "engine/workers.h"
#include "platform/platform.h"

static const double shortest_telling_time = 2e-3;

typedef struct {
    TsContext *context;
    const TsJob *job;
    const TsBackend *backend;
    TsBudget budget;
    TsGrids grids;
    TsProgress progress;
    TsReport *report;
    bool device_gave_up;
    bool grids_were_lost; /* with it */
} RunningJob;

static const TsBackend *backend_for(const RunningJob *running, const TsPass *pass)
{
    return ts_backend_can_run(running->backend, pass) ? running->backend
                                                      : ts_context_fallback(running->context);
}

/* The one place where the CPU takes over. False if it cannot go on with this pass: because it was
 * the CPU that failed, or because the pass's grids are on the device. */
static bool fall_back(RunningJob *running, const TsBackend *failed, const TsOutcome *failure)
{
    running->report->reason = failure->error;
    if (failure->status == TS_NO_MEMORY)
        ts_fail(&running->report->reason, "%s: out of memory", failed->device);
    if (failed == ts_context_fallback(running->context))
        return false;
    running->backend = ts_context_fallback(running->context);
    running->grids.device = NULL;
    running->device_gave_up = true;
    running->grids_were_lost = ts_grids_are_resident(&running->grids);
    return !running->grids_were_lost;
}

static void take_note(RunningJob *running, const TsBackend *backend, const TsPass *pass,
                      const TsOutcome *outcome)
{
    TsReport *report = running->report;
    size_t bytes = ts_grids_bytes(&running->grids) + outcome->peak_bytes;
    report->peak_bytes = bytes > report->peak_bytes ? bytes : report->peak_bytes;
    report->shortcuts |= outcome->shortcuts;
    if (outcome->measured_seconds >= shortest_telling_time && outcome->estimated_seconds > 0)
        ts_learn_pass(running->context, backend, pass, outcome->estimated_seconds,
                      outcome->measured_seconds / (backend->device_calls ? outcome->workers : 1));
}

/* Runs the workers over `pending`, and leaves there what is still to do. */
static TsOutcome attempt(RunningJob *running, const TsBackend *backend, const TsPassWork *work,
                         const TsTiling *tiling, TsRects *pending)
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
    take_note(running, backend, work->pass, &outcome);
    return outcome;
}

static TsStatus run_pass(RunningJob *running, const TsPassWork *work, TsRect region)
{
    TsRects pending = {calloc(TS_MOST_PARTS, sizeof region)};
    if (!pending.rects)
        return TS_NO_MEMORY;
    TsTilingOrder order = {
        .job = running->job,
        .backend = backend_for(running, work->pass),
        .pass = work->pass,
        .input = ts_grids_image(&running->grids, work->pass->reads.at[0]).pixels.memory,
        .region = region,
        .threads = ts_job_threads(running->context, running->job),
        .budget = ts_budget_beside(running->budget, ts_grids_bytes(&running->grids)),
    };
    pending.count = ts_tiling_part_rim(&order, pending.rects);

    TsOutcome outcome;
    do {
        order.backend = backend_for(running, work->pass);
        TsTiling tiling = ts_tiling_choose(&order);
        do
            outcome = attempt(running, order.backend, work, &tiling, &pending);
        while (outcome.status == TS_NO_MEMORY && pending.count && ts_tiling_retreat(&tiling));
    } while (outcome.status != TS_CANCELLED && pending.count &&
             fall_back(running, order.backend, &outcome));

    free(pending.rects);
    return outcome.status == TS_CANCELLED || pending.count ? outcome.status : TS_OK;
}

/* Sets each pass's estimated seconds, and returns their sum. */
static double weigh_passes(const RunningJob *running, const TsRegions *regions,
                           double seconds[TS_MAX_PASSES])
{
    const TsPlan *plan = running->job->plan;
    double total = 0;
    for (int index = 0; index < plan->pass_count; index++) {
        const TsPass *pass = &plan->passes[index];
        TsRect region = regions->of_pass[index];
        seconds[index] =
            region.width ? 1e-9 + ts_pass_seconds(backend_for(running, pass), pass, region) : 0;
        total += seconds[index];
    }
    return total;
}

/* `share` is that of the job's progress, here and below. */
static TsStatus run_slab(RunningJob *running, TsGoal slab, double share)
{
    const TsPlan *plan = running->job->plan;
    TsRegions regions = ts_regions(plan, slab);
    double seconds[TS_MAX_PASSES] = {0}, total = weigh_passes(running, &regions, seconds);

    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index <= slab.pass; index++) {
        TsRect region = regions.of_pass[index];
        if (!region.width)
            continue;
        if (index < slab.pass && !ts_grids_take(&running->grids, index, region))
            return TS_NO_MEMORY;
        TsPassWork work = {&running->grids, &plan->passes[index], &running->progress,
                           share * seconds[index] / total / (double)ts_rect_area(region)};
        status = run_pass(running, &work, region);
        for (int earlier = 0; earlier < index; earlier++)
            if (regions.last_reader[earlier] == index)
                ts_grids_give_back(&running->grids, earlier);
    }
    return status;
}

static TsStatus reach_goal(RunningJob *running, TsGoal goal, double share)
{
    TsRect region = goal.region;
    TsSize size = ts_slab_size(running->job->plan, goal, ts_budget_for_grids(running->budget));
    TsStatus status = ts_grids_take(&running->grids, goal.pass, region) ? TS_OK : TS_NO_MEMORY;
    for (int y = 0; status == TS_OK && y < region.height; y += size.height) {
        for (int x = 0; status == TS_OK && x < region.width; x += size.width) {
            TsRect slab = ts_rect_intersect(
                region, (TsRect){region.x + x, region.y + y, size.width, size.height});
            status = run_slab(running, (TsGoal){goal.pass, slab},
                              share * (double)ts_rect_area(slab) / (double)ts_rect_area(region));
        }
    }
    if (status == TS_OK)
        ts_grids_keep(&running->grids, goal.pass);
    return status;
}

static void report_noise(const RunningJob *running)
{
    const TsPlan *plan = running->job->plan;
    for (const TsPass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        const TsNode *grid = pass->writes.at[0];
        if (grid->stage.kind != TS_STAGE_NOISE_FIT || grid->stage.noise_fit.given > 0)
            continue;
        TsImage image = ts_grids_image(&running->grids, grid);
        const TsNoise *noise = (const TsNoise *)image.pixels.memory.data;
        if (noise && !image.resident) {
            running->report->measured_noise = true;
            running->report->noise_luma = noise->luma;
            running->report->noise_chroma = noise->chroma;
        }
    }
}

static TsStatus reach_goals(RunningJob *running)
{
    const TsJob *job = running->job;
    TsGoals goals = ts_goals(job);
    double seconds[TS_MAX_PASSES], total = 0;
    for (int index = 0; index < goals.count; index++) {
        TsRegions regions = ts_regions(job->plan, goals.at[index]);
        total += seconds[index] = weigh_passes(running, &regions, (double[TS_MAX_PASSES]){0});
    }
    running->progress.done = 0;
    running->grids = (TsGrids){job, running->backend->device_calls ? running->backend : NULL,
                               running->budget.bytes / 2};
    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index < goals.count; index++)
        status = reach_goal(running, goals.at[index], seconds[index] / total);
    if (status == TS_OK)
        report_noise(running);
    ts_grids_end(&running->grids);
    return status;
}

static bool has_kept_grids(const TsJob *job)
{
    for (int pass = 0; job->kept && pass < job->plan->pass_count; pass++)
        if (job->kept->of_pass[pass].data)
            return true;
    return false;
}

TsStatus ts_engine_run(TsContext *context, const TsJob *job, TsReport *report)
{
    double began = ts_now();
    const TsBackend *fallback = ts_context_fallback(context);
    *report = (TsReport){fallback->name, fallback->device,
                         .shortcuts = has_kept_grids(job) ? TS_SHORTCUT_KEPT : 0};
    if (!ts_environment_check(&report->reason))
        return TS_FAILED;
    if (job->region.width <= 0 || job->region.height <= 0)
        return TS_OK;

    RunningJob running = {
        .context = context,
        .job = job,
        .backend = ts_backend_choose(context, job, report),
        .budget = ts_memory_budget(context->memory_bytes),
        .progress = {.caller = ts_thread_id()},
        .report = report,
    };
    TsStatus status = reach_goals(&running);
    if (running.grids_were_lost)
        status = reach_goals(&running);
    if (status == TS_NO_MEMORY)
        ts_fail(&report->reason, "there is not enough memory for this filter");
    if (status == TS_OK && job->progress)
        job->progress(job->progress_context, 1);

    bool owes_reason = running.device_gave_up || ts_job_asks_for_device(job);
    report->tell_user = status == TS_OK && owes_reason && report->reason.message[0] &&
                        ts_context_reason_is_news(context, &report->reason);
    report->backend = running.backend->name;
    report->device = running.backend->device;
    report->total_ms = 1e3 * (ts_now() - began);
    ts_backend_warm_up_if_due(context);
    return status;
}

double ts_engine_estimate(TsContext *context, const TsJob *job)
{
    return ts_rect_area(job->region) > 0 ? ts_backend_foresee(context, job).seconds : 0;
}
