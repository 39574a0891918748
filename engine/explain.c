#include "engine/explain.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/choice.h"
#include "engine/estimate.h"
#include "engine/slabs.h"

static int megabytes(size_t bytes)
{
    return (int)(ts_round_up(bytes, 1 << 20) >> 20);
}

/* Inputs and outputs go by their ports, and other planes by the order in which they are made. */
__attribute__((format(printf, 2, 3))) static void print(TsExplanation *out, const char *format, ...)
{
    size_t length = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + length, sizeof out->text - length, format, arguments);
    va_end(arguments);
}

static void print_name(const TsPlan *plan, const TsPass *pass, const TsNode *node,
                       TsExplanation *out)
{
    int place = 0;
    while (node->home == TS_HOME_TILE && pass->stages.at[place] != node)
        place++;
    if (node->home == TS_HOME_TILE)
        print(out, "plane %d", place + 1);
    else if (node->home == TS_HOME_INPUT || node->home == TS_HOME_OUTPUT)
        print(out, "%s %d", node->home == TS_HOME_INPUT ? "source" : "result", node->port + 1);
    else
        print(out, "grid %d", ts_pass_of(plan, node) + 1);
}

static void print_input(const TsPlan *plan, const TsPass *pass, const TsNode *node, int index,
                        TsExplanation *out)
{
    static const char *const lights[] = {"", "linear ", "perceptual "};
    TsLoad load = index ? node->stage.other_loads[index - 1] : node->stage.load;
    print(out, "%s%s%s", load.luma ? "luma of " : "", load.premultiply ? "weighted " : "",
          lights[load.transfer]);
    print_name(plan, pass, node->inputs[index], out);
}

static void print_stage(const TsPlan *plan, const TsPass *pass, const TsNode *node,
                        TsExplanation *out)
{
    static const char *const steps[] = {
        [TS_OP_SCALE] = "scale",
        [TS_OP_GATE] = "gate",
        [TS_OP_MIX] = "mix with ",
        [TS_OP_MULTIPLY] = "multiply by ",
        [TS_OP_GREATER] = "at least ",
        [TS_OP_DIVIDE] = "divide by ",
        [TS_OP_DIVIDE_INTO] = "divide into ",
        [TS_OP_UNWEIGHT] = "unweight",
        [TS_OP_OVER] = "over ",
        [TS_OP_BACKED] = "backed by ",
        [TS_OP_FADE] = "fade by ",
        [TS_OP_ALPHA] = "alpha of ",
        [TS_OP_SILHOUETTE] = "silhouette of ",
    };
    static const char *const channels[] = {"", "Y", "YA", "RGB", "RGBA"};
    static const char *const samples[] = {"u8", "u16", "float", "u32", "double"};
    const TsStage *stage = &node->stage;
    print(out, "    ");
    print_name(plan, pass, node, out);
    print(out, " (%s %s) = %s of ", channels[stage->output_format.channels],
          samples[stage->output_format.sample], ts_stage_names[stage->kind]);
    print_input(plan, pass, node, 0, out);
    for (const TsStep *step = stage->store.steps;
         step < stage->store.steps + stage->store.step_count; step++) {
        print(out, ", %s", steps[step->op]);
        if (step->operand != TS_NO_OPERAND)
            print_input(plan, pass, node, 1 + step->operand, out);
    }
    print(out, "\n");
}

static void print_pass(const TsTilingOrder *order, TsExplanation *out)
{
    const TsPlan *plan = order->job->plan;
    const TsPass *pass = order->pass;
    TsTiling tiling = ts_tiling_choose(order);
    TsRect tile = {0, 0, ts_min(tiling.tile.width, order->region.width),
                   ts_min(tiling.tile.height, order->region.height)};
    TsRect input = ts_pass_input_rect(pass, tile);
    print(out, "  pass %d, on %s: %dx%d%s\n", (int)(pass - plan->passes) + 1, order->backend->name,
          order->region.width, order->region.height,
          pass->writes.at[0]->home == TS_HOME_WHOLE ? ", once for the whole layer" : "");
    for (int index = 0; index < pass->stages.count; index++)
        print_stage(plan, pass, pass->stages.at[index], out);
    if (pass->whole)
        print(out, "    in one piece\n");
    else
        print(out, "    halo %dx%d; a tile of %dx%d reads %dx%d; up to %d workers, within %d MB\n",
              pass->reach.width, pass->reach.height, tile.width, tile.height, input.width,
              input.height, tiling.workers, megabytes(tiling.bytes));
}

void ts_engine_explain(TsContext *context, const TsJob *job, TsExplanation *out)
{
    const TsPlan *plan = job->plan;
    TsChoiceOfBackend choice = ts_backend_foresee(context, job);
    const TsBackend *backend = context->backends[choice.backend];
    TsBudget budget = ts_memory_budget(context->memory_bytes);
    size_t whole_bytes = 0, slab_bytes = 0;

    TsGoals goals = ts_goals(job);
    for (TsGoal *goal = goals.at; goal < goals.at + goals.count; goal++) {
        const TsNode *written = plan->passes[goal->pass].writes.at[0];
        if (written->home == TS_HOME_WHOLE && !ts_stage_traits[written->stage.kind].in_place)
            whole_bytes += ts_bytes_in(written, goal->region);
        bool wants_mirrors = ts_goal_wants_mirrors(job, backend, *goal);
        TsSlabs slabs = ts_slabs_choose(plan, *goal, budget, wants_mirrors ? SIZE_MAX : 0);
        goal->region.width = slabs.size.width;
        goal->region.height = slabs.size.height;
        TsRegions regions = ts_regions(plan, *goal);
        slab_bytes = regions.grid_bytes > slab_bytes ? regions.grid_bytes : slab_bytes;
        for (const TsPass *pass = plan->passes; pass <= &plan->passes[goal->pass]; pass++) {
            TsTilingOrder order = {
                job,
                ts_backend_can_run(backend, pass) ? backend : ts_context_fallback(context),
                pass,
                .region = regions.of_pass[pass - plan->passes],
                .threads = ts_job_threads(context, job),
                .budget = ts_budget_beside(slabs.budget, whole_bytes + regions.grid_bytes),
                .resident = slabs.mirrored};
            if (order.region.width)
                print_pass(&order, out);
        }
    }
    print(out, "  grids take %d MB; about %.0f ms on %s (%s)\n",
          megabytes(whole_bytes + slab_bytes), 1e3 * choice.seconds, backend->name,
          backend->device);
}
