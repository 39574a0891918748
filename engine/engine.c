#include "engine/engine.h"

#include <stdlib.h>

#include "core/clock.h"
#include "cpu_fallback/cpu.h"
#include "engine/choice.h"
#include "engine/environment.h"
#include "engine/regions.h"
#include "engine/round.h"

typedef struct {
    const TsJob *job;
    const TsBackend *backend;
    TsBudget budget;
    TsArena grids;
    TsProgress progress;
    TsReport *report;
    bool gpu_gave_up;
} Run;

/* The one place where the CPU takes over. False if it was the CPU that failed. */
static bool fall_back(Run *run, const TsRoundResult *failure)
{
    const TsBackend *cpu = ts_cpu_backends()[0];
    run->report->reason = failure->error;
    if (failure->status == TS_NO_MEMORY)
        ts_fail(&run->report->reason, "%s: out of memory", run->backend->device);
    if (run->job->exact_backend || run->backend == cpu)
        return false;
    run->backend = cpu;
    run->gpu_gave_up = true;
    return true;
}

/* Runs a round over `pending`, and leaves there what is still to do. */
static TsRoundResult attempt(Run *run, const TsPassWork *work, const TsTiling *tiling,
                             TsRects *pending)
{
    TsRects tiles = ts_tiling_cut(tiling, *pending);
    if (!tiles.rects)
        return (TsRoundResult){.status = TS_NO_MEMORY};
    size_t cut_count = tiles.count;
    TsRoundResult result = ts_round_run(work, run->backend, tiling, &tiles);
    /* If no tile was done, the next cut is free to make larger ones. */
    if (tiles.count < cut_count) {
        free(pending->rects);
        *pending = tiles;
    } else {
        free(tiles.rects);
    }
    ts_backend_learn(run->backend, work->pass, &result);
    if (run->grids.held + result.peak_bytes > run->report->peak_bytes)
        run->report->peak_bytes = run->grids.held + result.peak_bytes;
    return result;
}

static TsStatus run_pass(Run *run, const TsPassWork *work, TsRect region)
{
    TsRects pending = {calloc(TS_MOST_PARTS, sizeof region)};
    if (!pending.rects)
        return TS_NO_MEMORY;
    TsView input = work->input->pixels.memory;
    input.format = work->input->layer.format;
    pending.count = ts_tiling_part_rim(run->backend, work->pass, &input, region, pending.rects);

    TsBudget budget = run->budget;
    budget.bytes -= run->grids.held < budget.bytes / 2 ? run->grids.held : budget.bytes / 2;
    TsRoundResult result;
    do {
        TsTiling tiling =
            ts_tiling_choose(run->job, run->backend, work->pass, &input, region, budget);
        do
            result = attempt(run, work, &tiling, &pending);
        while (result.status == TS_NO_MEMORY && pending.count && ts_tiling_retreat(&tiling));
    } while (result.status != TS_CANCELLED && pending.count && fall_back(run, &result));

    free(pending.rects);
    return result.status == TS_CANCELLED || pending.count ? result.status : TS_OK;
}

/* Each pass's share of the progress, by its estimated cost. */
static void weigh_passes(const Run *run, const TsRegions *regions, double shares[TS_MAX_PASSES])
{
    const TsPlan *plan = run->job->plan;
    double total = 0;
    for (int index = 0; index < plan->pass_count; index++) {
        shares[index] =
            1e-9 + run->backend->estimate(&plan->passes[index], ts_pass_input_format(plan, index),
                                          regions->of_pass[index]);
        total += shares[index];
    }
    double of_job = (double)ts_rect_area(regions->of_pass[plan->pass_count - 1]) /
                    (double)ts_rect_area(run->job->region);
    for (int index = 0; index < plan->pass_count; index++)
        shares[index] *= of_job / total;
}

static TsStatus run_passes(Run *run, const TsRegions *regions)
{
    const TsJob *job = run->job;
    const TsPlan *plan = job->plan;
    TsImage images[TS_MAX_PASSES + 1] = {
        {job->source, plan->source, {0, 0, plan->source.width, plan->source.height}}};
    double shares[TS_MAX_PASSES] = {0};
    weigh_passes(run, regions, shares);

    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index < plan->pass_count; index++) {
        const TsPass *pass = &plan->passes[index];
        TsRect region = regions->of_pass[index];
        TsImage *output = &images[index + 1];
        *output = (TsImage){
            {.memory = {.rect = region, .format = pass->output.format}}, pass->output, region};
        if (index == plan->pass_count - 1)
            output->pixels = job->result;
        else if (pass->whole_grid)
            output->pixels = images[index].pixels;
        else if (!ts_view_allocate(&output->pixels.memory, &run->grids, &ts_heap, region.x))
            return TS_NO_MEMORY;

        TsPassWork work = {job,
                           pass,
                           &images[index],
                           &images[0],
                           output,
                           &run->progress,
                           shares[index] / (double)ts_rect_area(region)};
        status = run_pass(run, &work, region);
    }
    return status;
}

/* Slabs keep the grids between passes under half the budget, whatever the size of the image. */
static TsSize slab_size(const Run *run, TsRect area)
{
    const TsPlan *plan = run->job->plan;
    size_t bytes = ts_regions(plan, area).grid_bytes;
    while (bytes > run->budget.bytes / 5 * 2) {
        TsRect half = area;
        int *side = half.width > half.height ? &half.width : &half.height;
        *side = (int)ts_round_up((size_t)ts_ceil_div(*side, 2), TS_TILE_QUANTUM);
        size_t half_bytes = ts_regions(plan, half).grid_bytes;
        if (half_bytes > bytes / 4 * 3) /* mostly halo, or a grid that must be whole */
            break;
        area = half;
        bytes = half_bytes;
    }
    return (TsSize){area.width, area.height};
}

static TsStatus run_slabs(Run *run)
{
    TsRect region = run->job->region;
    TsSize slab = slab_size(run, region);
    TsStatus status = TS_OK;
    for (int y = 0; status == TS_OK && y < region.height; y += slab.height) {
        for (int x = 0; status == TS_OK && x < region.width; x += slab.width) {
            TsRect area = {region.x + x, region.y + y, slab.width, slab.height};
            TsRegions regions = ts_regions(run->job->plan, ts_rect_intersect(area, region));
            status = run_passes(run, &regions);
            ts_arena_rewind(&run->grids, 0);
            ts_arena_trim(&run->grids, NULL);
        }
    }
    return status;
}

TsStatus ts_engine_run(const TsJob *job, TsReport *report)
{
    double began = ts_now();
    *report =
        (TsReport){.backend = ts_cpu_backends()[0]->name, .device = ts_cpu_backends()[0]->device};
    if (!ts_environment_check(&report->reason))
        return TS_FAILED;
    if (job->region.width <= 0 || job->region.height <= 0)
        return TS_OK;

    Run run = {
        .job = job,
        .backend = job->exact_backend ? job->exact_backend : ts_backend_choose(job, report),
        .budget = ts_memory_budget(),
        .grids = {.limit = SIZE_MAX},
        .progress = {.caller = pthread_self()},
        .report = report,
    };
    TsStatus status = run_slabs(&run);
    if (status == TS_NO_MEMORY)
        ts_fail(&report->reason, "there is not enough memory for this filter");
    if (status == TS_OK && job->progress)
        job->progress(job->progress_context, 1);

    bool owes_reason = run.gpu_gave_up || ts_backend_asked(job) == TS_BACKEND_CUDA;
    report->tell_user = status == TS_OK && owes_reason && report->reason.message[0] &&
                        ts_reason_is_news(&report->reason);
    report->backend = run.backend->name;
    report->device = run.backend->device;
    report->total_ms = 1e3 * (ts_now() - began);
    ts_backend_warm_up_if_due();
    return status;
}
