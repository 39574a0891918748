/* test-graphs BACKEND [CASES [FIRST]]: random graphs, in random tiles and memory, against the same
 * formulas on whole pictures of doubles. */
#include <stdio.h>
#include <stdlib.h>

#include "core/schedule.h"
#include "engine/explain.h"
#include "tests/support/random_graph.h"
#include "tests/support/run.h"

static TsJob draw_job(const TsPlan *plan, Random *random)
{
    TsLayer layer = ts_plan_source(plan);
    TsJob job = {plan, ts_layer_rect(layer), .threads = random_int(random, 1, 3)};
    if (random_chance(random, 0.3)) {
        job.region.x = random_int(random, 0, layer.width - 1);
        job.region.y = random_int(random, 0, layer.height - 1);
        job.region.width = random_int(random, 1, layer.width - job.region.x);
        job.region.height = random_int(random, 1, layer.height - job.region.y);
    }
    if (random_chance(random, 0.6)) {
        job.tile_size.width = random_int(random, layer.width / 3 + 1, layer.width);
        job.tile_size.height = random_int(random, layer.height / 3 + 1, layer.height);
    }
    return job;
}

static bool matches(const TsView *result, const Picture *wanted, double tolerance, TsError *error)
{
    double top = sample_top(result->format.sample);
    int colours = ts_colour_channels(result->format.channels);
    TsRect rect = result->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int c = 0; c < result->format.channels; c++) {
                const double *pixel = picture_at(wanted, x, y);
                double value = c == colours ? pixel_alpha(pixel, wanted->channels)
                                            : pixel[c % ts_colour_channels(wanted->channels)];
                double got = view_get(result, x, y, c);
                if (!(fabs(got - (top ? fmin(fmax(value, 0), 1) : value)) <=
                      tolerance + (top ? 0.5 / top : 0)))
                    return ts_fail(error, "channel %d at %d,%d is %g, not %g", c, x, y, got, value);
            }
    return true;
}

static bool runs_right(const RandomGraph *drawn, TsJob job, const TsBackend *backend,
                       TsError *error)
{
    const TsGraph *graph = &job.plan->graph;
    Image results[TS_MAX_OUTPUTS] = {0};
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        job.sources[port].memory = drawn->sources[port].view;
    for (int port = 0; port < graph->output_count; port++) {
        results[port] = image_new(job.region, graph->outputs[port]->stage.output_format, port);
        job.results[port].memory = results[port].view;
    }
    bool right = run_on(backend, job, error);
    for (int port = 0; port < graph->output_count; port++) {
        right = right &&
                matches(&results[port].view, drawn->wanted[port], drawn->tolerance, error) &&
                (image_guards_hold(&results[port]) || ts_fail(error, "it wrote past the pixels"));
        image_free(&results[port]);
    }
    return right;
}

/* Two jobs, of which the second may take whole grids from the first. */
static bool try_graph(const TsBackend *backend, int number, unsigned *shortcuts)
{
    static TsPlan plan;
    static RandomGraph drawn;
    Random random = random_for(1, "graph", number);
    random_graph_draw(&drawn, &plan.graph, &random);
    TsError error;
    TsKeptGrids kept = {0};
    bool keeps = random_chance(&random, 0.5), right = ts_plan_schedule(&plan, &error);
    for (int turn = 0; right && turn < 2; turn++) {
        TsJob job = draw_job(&plan, &random);
        job.kept = keeps ? &kept : NULL;
        test_context()->memory_bytes =
            random_chance(&random, 0.5) ? (size_t)random_scale(&random, 2e5, 4e6) : 0;
        right = runs_right(&drawn, job, backend, &error);
        *shortcuts |= last_report()->shortcuts;
        job.kept = NULL;
        if (!right) {
            TsExplanation plan_in_words = {""};
            ts_engine_explain(test_context(), &job, &plan_in_words);
            fputs(plan_in_words.text, stdout);
        }
    }
    if (!right)
        printf("FAILED graph %d on %s: %s\n", number, backend->device, error.message);
    ts_kept_grids_clear(&kept);
    random_graph_free(&drawn);
    return right;
}

int main(int argc, char **argv)
{
    const TsBackend *const *backends = backends_named(argc > 1 ? argv[1] : "cpu");
    int count = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 400;
    int first = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 0, failed = 0;
    unsigned taken = 0;
    unsigned wanted = TS_SHORTCUT_KEPT |
                      ((*backends)->device_calls ? TS_SHORTCUT_RESIDENT | TS_SHORTCUT_MIRRORED : 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (; *backends; backends++)
        for (int number = first; number < first + count && failed < 5; number++)
            failed += !try_graph(*backends, number, &taken);
    printf("%d graphs failed; they took the shortcuts %#x\n", failed, taken);
    return failed || (first == 0 && (taken & wanted) != wanted) ? EXIT_FAILURE : EXIT_SUCCESS;
}
