/* bench-gpu [--peers LIBRARY] [--size WIDTH HEIGHT] [--launches] [--check] [TEXT...]: the rows
 * whose names hold any TEXT. */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/gpu.h"
#include "bench/gpu_clock.h"
#include "bench/gpu_peers.h"
#include "bench/gpu_trips.h"
#include "core/planning.h"
#include "engine/image.h"
#include "gpu/launch.h"

/* Inputs and outputs take turns, so that the 50 MB cache never holds the next. */
enum { TURNS = 4, SKIPPED = 77 };

static TsRect layer = {0, 0, 6000, 4000};

typedef struct {
    TsContext context;
    const TsBackend *gpu;
    TsWorker worker;
    void *peers;
    bool print_launches, checks;

    TsPlan plan;
    TsView picture, map, result, rival;                        /* in pinned memory */
    TsView inputs[TURNS], outputs[TURNS], grids[TS_MAX_NODES]; /* by their nodes */
    GpuRace race;
    GpuPeer *peer;
} Bench;

static void require(bool done, const char *problem)
{
    if (!done) {
        fprintf(stderr, "bench-gpu: %s\n", problem);
        exit(1);
    }
}

static bool never_stop(TsWorker *worker, double fraction)
{
    (void)worker, (void)fraction;
    return true;
}

static TsView take_view(Bench *bench, const TsAllocator *allocator, TsRect rect, TsFormat format)
{
    TsView view = {.rect = rect, .format = format};
    require(ts_view_allocate(&view, bench->worker.arena, allocator, 0), "out of memory");
    return view;
}

static void copy_now(Bench *bench, const TsView *to, const TsView *from, TsDirection direction)
{
    require(!ts_gpu_copy(&bench->worker, to, from, to->rect, direction) &&
                !ts_gpu_wait(&bench->worker),
            bench->worker.error.message);
}

/* Gives each grid memory for all that its readers want, and returns what they want of the source.
 * Every pass is one tile, with the whole border in place: for a wide Gaussian that is more work
 * than the engine does. */
static TsRect lay_out_grids(Bench *bench)
{
    const TsPlan *plan = &bench->plan;
    TsRect rects[TS_MAX_NODES] = {0};
    rects[plan->graph.outputs[0]->id] = layer;
    for (const TsPass *pass = plan->passes + plan->pass_count; pass-- > plan->passes;) {
        const TsNode *written = pass->writes.at[0];
        TsRect rect = rects[written->id];
        if (rect.width && written->home == TS_HOME_WHOLE)
            rect = ts_layer_rect(ts_node_layer(written));
        bench->grids[written->id] = (TsView){0};
        if (rect.width && written->home != TS_HOME_OUTPUT)
            bench->grids[written->id] =
                take_view(bench, bench->gpu->memory, rect, written->stage.output_format);
        if (!rect.width || !ts_backend_can_run(bench->gpu, pass))
            continue;
        TsViews views;
        ts_pass_lay_out(pass, rect, &views);
        for (int read = 0; read < pass->reads.count; read++) {
            int id = pass->reads.at[read]->id;
            rects[id] = ts_rect_union(rects[id], views.of[id].rect);
        }
    }
    for (const TsPass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        const TsNode *written = pass->writes.at[0];
        if (ts_stage_traits[written->stage.kind].in_place)
            bench->grids[written->id] = bench->grids[written->inputs[0]->id];
    }
    return rects[plan->graph.inputs[0]->id];
}

static void lay_out_map(Bench *bench, const TsNode *node)
{
    TsView painted = picture_map_new(layer.width, layer.height);
    bench->map = take_view(bench, bench->gpu->staging, layer, painted.format);
    ts_image_read(&(TsImage){{.memory = painted}, ts_node_layer(node), layer}, node->border,
                  &bench->map);
    picture_free(painted);
    bench->grids[node->id] = take_view(bench, bench->gpu->memory, layer, painted.format);
    copy_now(bench, &bench->grids[node->id], &bench->map, TS_TO_DEVICE);
}

/* What only the CPU computes, such as the measurement of noise, is no kernel's time. */
static void take_grids_from_cpu(Bench *bench)
{
    const TsPlan *plan = &bench->plan;
    TsKeptGrids kept = {0};
    TsJob job = {plan, {0, 0, 1, 1}, {{bench->picture}}, {{bench->result}}, TS_BACKEND_CPU, &kept};
    for (int pass = 0; pass < plan->pass_count; pass++) {
        const TsView *grid = &bench->grids[plan->passes[pass].writes.at[0]->id];
        if (!grid->data || ts_backend_can_run(bench->gpu, &plan->passes[pass]))
            continue;
        TsReport report;
        require(ts_engine_run(&bench->context, &job, &report) == TS_OK, report.reason.message);
        require(kept.of_pass[pass].data, "the CPU's pass makes no whole grid");
        copy_now(bench, grid, &kept.of_pass[pass], TS_TO_DEVICE);
    }
    ts_kept_grids_clear(&kept);
}

static void lay_out(Bench *bench, const TsView *picture)
{
    const TsPlan *plan = &bench->plan;
    TsRect rect = lay_out_grids(bench);
    TsImage image = {{.memory = *picture}, ts_plan_source(plan), layer};
    TsView extended = take_view(bench, bench->gpu->staging, rect, picture->format);
    ts_image_read(&image, plan->graph.inputs[0]->border, &extended);
    bench->picture = ts_view_crop(&extended, layer);
    bench->result = take_view(bench, bench->gpu->staging, layer, picture->format);
    if (plan->graph.inputs[TS_MAP_PORT])
        lay_out_map(bench, plan->graph.inputs[TS_MAP_PORT]);
    for (int turn = 0; turn < TURNS; turn++) {
        bench->inputs[turn] = take_view(bench, bench->gpu->memory, rect, picture->format);
        bench->outputs[turn] = take_view(bench, bench->gpu->memory, layer, picture->format);
        copy_now(bench, &bench->inputs[turn], &extended, TS_TO_DEVICE);
    }
    take_grids_from_cpu(bench);
}

/* A whole grid has no border of its own. */
static TsStatus read_grid(Bench *bench, const TsNode *node, TsView *view)
{
    const TsView *grid = &bench->grids[node->id];
    if (ts_rect_contains(grid->rect, view->rect)) {
        *view = *grid;
        return TS_OK;
    }
    *view = take_view(bench, bench->gpu->memory, view->rect, view->format);
    return bench->gpu->device_calls->extend(&bench->worker, view, grid, node->size, node->border);
}

static bool queue_tessera(void *data, int turn)
{
    Bench *bench = data;
    const TsPlan *plan = &bench->plan;
    bench->grids[plan->graph.inputs[0]->id] = bench->inputs[turn % TURNS];
    bench->grids[plan->graph.outputs[0]->id] = bench->outputs[turn % TURNS];
    int mark = bench->worker.arena->taken;
    TsStatus status = TS_OK;
    for (const TsPass *pass = plan->passes; !status && pass < plan->passes + plan->pass_count;
         pass++) {
        int written = pass->writes.at[0]->id;
        if (!bench->grids[written].data || !ts_backend_can_run(bench->gpu, pass))
            continue;
        TsViews views;
        ts_pass_lay_out(pass, bench->grids[written].rect, &views);
        views.of[written] = bench->grids[written];
        for (int read = 0; !status && read < pass->reads.count; read++)
            status = read_grid(bench, pass->reads.at[read], &views.of[pass->reads.at[read]->id]);
        status = status ? status : ts_pass_run(&bench->worker, pass, &views, false);
        ts_arena_rewind(bench->worker.arena, mark);
    }
    return status == TS_OK;
}

static bool queue_peer(void *data, int turn)
{
    Bench *bench = data;
    bench->race.input = bench->inputs[turn % TURNS];
    bench->race.output = bench->outputs[turn % TURNS];
    return bench->peer(&bench->race);
}

/* NPP convolves, so its table is Tessera's in reverse. */
static void prepare_race(Bench *bench)
{
    static float weights[TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE];
    const TsStage *stage = row_first_stage(&bench->plan);
    int side = ts_min(2 * stage->reach_x + 1, TS_MAX_DENSE_SIDE);
    for (int index = 0; index < side * side; index++)
        weights[index] =
            stage->kind == TS_STAGE_DENSE       ? stage->dense.weights[side * side - 1 - index]
            : stage->kind == TS_STAGE_SEPARABLE ? stage->separable.x.weights[index % side]
                                                : 1 / (float)side;
    const void *on_device = NULL;
    require(!ts_gpu_upload(&bench->worker, weights, sizeof weights, &on_device),
            "no room for weights");
    TsRect wide = bench->inputs->rect;
    wide.width *= 2;
    bench->race =
        (GpuRace){stage, on_device,
                  .spare = take_view(bench, bench->gpu->memory, wide, bench->picture.format),
                  .stream = ((TsStream *)bench->worker.state)->queue};
}

/* Prints the peer's time as a multiple of ours, and how far its pixels are from ours. */
static void race(Bench *bench, const char *name, double ours, bool compare)
{
    GpuTime time;
    void *symbol = name && bench->peers ? dlsym(bench->peers, name) : NULL;
    if (!symbol)
        return;
    memcpy((void *)&bench->peer, (void *)&symbol, sizeof symbol);
    if (!gpu_time(bench->race.stream, queue_peer, bench, &time)) {
        printf("; %s refused", name);
        return;
    }
    printf("; %s %.3f (%.2fx", name, time.milliseconds, time.milliseconds / ours);
    if (compare) {
        copy_now(bench, &bench->rival, &bench->race.output, TS_TO_HOST);
        printf(", off by %.0e", picture_difference(&bench->result, &bench->rival, 0));
    }
    printf(")");
}

/* The tests' layers are too small for the largest tiles. This trip is also one from unpinned
 * pixels. */
static void check_against_cpu(Bench *bench, TsJob job)
{
    TsReport on_gpu, on_cpu;
    job.sources[TS_SOURCE_PORT].pinned = job.sources[TS_MAP_PORT].pinned = job.results->pinned =
        false;
    require(ts_engine_run(&bench->context, &job, &on_gpu) == TS_OK && !*on_gpu.reason.message,
            on_gpu.reason.message);
    job.backend = TS_BACKEND_CPU;
    job.results->memory = bench->rival;
    require(ts_engine_run(&bench->context, &job, &on_cpu) == TS_OK, on_cpu.reason.message);
    printf(", unpinned %.1f, CPU %.0f and off by %.0e", on_gpu.total_ms, on_cpu.total_ms,
           picture_difference(&bench->result, &bench->rival, 0));
}

static void run_row(Bench *bench, const GpuRow *row, const TsView *picture)
{
    TsSettings settings;
    TsError error;
    GpuTime ours;
    require(row_settings(&row->row, &settings), "no such filter");
    require(ts_plan_filter(&settings, (TsLayer){layer.width, layer.height, picture->format},
                           &bench->plan, &error),
            error.message);
    lay_out(bench, picture);
    prepare_race(bench);
    require(gpu_time(bench->race.stream, queue_tessera, bench, &ours), bench->worker.error.message);
    printf("%8.3f ms +-%2.0f%%", ours.milliseconds, 100 * ours.spread);
    TsJob trip = {&bench->plan,
                  layer,
                  {{bench->picture, .pinned = true}, [TS_MAP_PORT] = {bench->map, .pinned = true}},
                  {{bench->result, .pinned = true}},
                  TS_BACKEND_CUDA};
    require(gpu_time_trips(&bench->context, &trip, ours.milliseconds > 20), "the engine failed");

    bench->rival = take_view(bench, &ts_heap, layer, picture->format);
    if (bench->checks)
        check_against_cpu(bench, trip);
    race(bench, "copy", ours.milliseconds, false);
    for (int peer = 0; peer < MOST_GPU_PEERS; peer++)
        race(bench, row->peers[peer], ours.milliseconds,
             row->peers[peer] && !strstr(row->peers[peer], "sobel"));
    printf("\n");
    if (bench->print_launches) {
        gpu_watch_launches(true);
        queue_tessera(bench, 0);
        gpu_stop_watching();
    }
    ts_arena_rewind(bench->worker.arena, 0);
    ts_arena_trim(bench->worker.arena, bench->gpu->memory);
}

/* Painting takes longer than most rows do. */
static const TsView *picture_of(const PictureKind *kind)
{
    static struct {
        const PictureKind *kind;
        TsView view;
    } painted[16], *found;
    for (found = painted; found->kind && found->kind != kind;)
        found++;
    if (!found->kind)
        found->view = picture_new(layer.width, layer.height, found->kind = kind);
    return &found->view;
}

static bool is_wanted(const char *name, char **texts)
{
    bool wanted = !*texts;
    for (; *texts; texts++)
        wanted = wanted || row_name_has(name, *texts);
    return wanted;
}

static char **read_size(char **option)
{
    layer.width = (int)strtol(*++option, NULL, 10);
    layer.height = (int)strtol(*++option, NULL, 10);
    require(layer.width > 0 && layer.height > 0, "a size is two positive numbers");
    return option;
}

int main(int argc, char **argv)
{
    static Bench bench;
    bench.worker.keep_going = never_stop;
    char **texts = argv + (argc > 0);
    for (; *texts && strncmp(*texts, "--", 2) == 0; texts++) {
        if (strcmp(*texts, "--peers") == 0 && texts[1])
            require((bench.peers = dlopen(*++texts, RTLD_NOW)), "the peers' library does not load");
        else if (strcmp(*texts, "--size") == 0 && texts[1] && texts[2])
            texts = read_size(texts);
        else if (strcmp(*texts, "--check") == 0)
            bench.checks = true;
        else
            require(bench.print_launches = strcmp(*texts, "--launches") == 0, "unknown option");
    }
    TsError error = {""};
    ts_context_init(&bench.context);
    const TsBackend *gpu = bench.gpu = bench.worker.backend = bench.context.backends[0];
    if (!gpu || !ts_context_start_devices(&bench.context, &error)) {
        printf("skipped: %s\n", error.message);
        return SKIPPED;
    }
    require(gpu->join(&bench.worker) == TS_OK, bench.worker.error.message);
    bench.worker.arena->limit = SIZE_MAX;

    printf(
        "%s, %dx%d: kernels alone | with transfers; peers in ms (as multiples of Tessera's time)\n",
        gpu->device, layer.width, layer.height);
    require(gpu_time_link(&bench.worker, (size_t)ts_rect_area(layer) * 4), "copying failed");
    for (const GpuRow *row = gpu_rows; row->row.filter; row++) {
        char name[128];
        snprintf(name, sizeof name, "%s %s %s", row->row.filter, row->row.settings,
                 row->row.picture->name);
        if (is_wanted(name, texts)) {
            printf("%-46s", name);
            run_row(&bench, row, picture_of(row->row.picture));
            fflush(stdout);
        }
    }
    gpu->leave(&bench.worker);
    return 0;
}
