#include "engine/engine.h"

#include <string.h>

#include "engine/choice.h"
#include "engine/environment.h"
#include "engine/estimate.h"
#include "engine/passes.h"
#include "platform/platform.h"

static const double shortest_telling_time = 2e-3;

/* Sets each pass's estimated seconds, and returns their sum. */
static double weigh_passes(const TsRunningJob *running, const TsRegions *regions,
                           double seconds[TS_MAX_PASSES])
{
    const TsPlan *plan = running->job->plan;
    double total = 0;
    for (int index = 0; index < plan->pass_count; index++) {
        const TsPass *pass = &plan->passes[index];
        TsRect region = regions->of_pass[index];
        seconds[index] =
            region.width ? 1e-9 + ts_pass_seconds(ts_backend_for(running, pass), pass, region) : 0;
        total += seconds[index];
    }
    return total;
}

static bool is_mirrored(const TsRunningJob *running, const TsNode *node, TsRect rect)
{
    TsImage image = ts_grids_image_on_device(&running->grids, node);
    return image.resident && memcmp(&image.held, &rect, sizeof rect) == 0;
}

/* A mirror serves the next goal too, if that needs the same. */
static TsStatus send_sources(TsRunningJob *running, const TsRegions *regions, TsSeconds *seconds)
{
    const TsPlan *plan = running->job->plan;
    TsStatus status = TS_OK;
    for (int port = 0; status == TS_OK && port < TS_MAX_INPUTS; port++) {
        const TsNode *input = plan->graph.inputs[port];
        TsRect rect = running->slabs.mirrored ? ts_mirror_rect(plan, regions, port) : (TsRect){0};
        if (input && !is_mirrored(running, input, rect) &&
            ts_grids_mirror(&running->grids, input, rect))
            status = ts_run_trip(running, input, seconds);
    }
    return status;
}

static TsStatus run_last_pass(TsRunningJob *running, const TsPassWork *work, TsRect region,
                              TsSeconds *seconds)
{
    TsNodes outputs = work->pass->writes;
    for (int index = 0; running->slabs.mirrored && index < outputs.count; index++)
        ts_grids_mirror(&running->grids, outputs.at[index], region);
    TsStatus status = ts_run_pass(running, work, region, seconds);
    for (int index = 0; index < outputs.count; index++) {
        if (status == TS_OK && is_mirrored(running, outputs.at[index], region))
            status = ts_run_trip(running, outputs.at[index], seconds);
        ts_grids_mirror(&running->grids, outputs.at[index], (TsRect){0});
    }
    return status;
}

static void learn(const TsRunningJob *running, const TsPass *pass, TsSeconds seconds)
{
    if (seconds.measured >= shortest_telling_time && seconds.estimated > 0)
        ts_learn_pass(running->context, seconds.backend, pass, seconds.estimated, seconds.measured);
}

/* `share` is that of the job's progress, here and below. */
static TsStatus run_slab(TsRunningJob *running, TsGoal slab, double share)
{
    const TsPlan *plan = running->job->plan;
    TsRegions regions = ts_regions(plan, slab);
    double weights[TS_MAX_PASSES] = {0}, total = weigh_passes(running, &regions, weights);

    /* A trip's time counts for the pass next to it. */
    TsSeconds seconds = {0};
    bool leaves_mirrors_alone = plan->passes[slab.pass].whole && !regions.grid_bytes;
    TsStatus status = leaves_mirrors_alone ? TS_OK : send_sources(running, &regions, &seconds);
    for (int index = 0; status == TS_OK && index <= slab.pass; index++) {
        TsRect region = regions.of_pass[index];
        if (!region.width)
            continue;
        if (index < slab.pass && !ts_grids_take(&running->grids, index, region))
            return TS_NO_MEMORY;
        TsPassWork work = {&running->grids, &plan->passes[index], NULL, &running->progress,
                           share * weights[index] / total / (double)ts_rect_area(region)};
        status = index == plan->pass_count - 1 ? run_last_pass(running, &work, region, &seconds)
                                               : ts_run_pass(running, &work, region, &seconds);
        learn(running, work.pass, seconds);
        seconds = (TsSeconds){0};
        for (int earlier = 0; earlier < index; earlier++)
            if (regions.last_reader[earlier] == index)
                ts_grids_give_back(&running->grids, earlier);
    }
    return status;
}

static TsStatus reach_goal(TsRunningJob *running, TsGoal goal, double share)
{
    TsRect region = goal.region;
    bool wants_mirrors = ts_goal_wants_mirrors(running->job, running->backend, goal);
    running->slabs = ts_slabs_choose(running->job->plan, goal, running->budget,
                                     wants_mirrors ? ts_grids_spare_bytes(&running->grids) : 0);
    running->grids.device_bytes = running->slabs.budget.bytes / 2;
    TsSize size = running->slabs.size;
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

static void report_noise(const TsRunningJob *running)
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

static TsStatus reach_goals(TsRunningJob *running)
{
    const TsJob *job = running->job;
    TsGoals goals = ts_goals(job);
    double seconds[TS_MAX_PASSES], total = 0;
    for (int index = 0; index < goals.count; index++) {
        TsRegions regions = ts_regions(job->plan, goals.at[index]);
        total += seconds[index] = weigh_passes(running, &regions, (double[TS_MAX_PASSES]){0});
    }
    running->progress.done = 0;
    running->grids = (TsGrids){job, running->backend->device_calls ? running->backend : NULL};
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

    TsRunningJob running = {
        .context = context,
        .job = job,
        .backend = ts_backend_choose(context, job, report),
        .budget = ts_memory_budget(context->memory_bytes),
        .progress = {.caller = ts_thread_id()},
        .report = report,
    };
    TsStatus status = reach_goals(&running);
    if (running.starts_over)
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
