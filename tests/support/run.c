#include "tests/support/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_fallback/cpu.h"
#include "tests/reference/reference.h"

static TsReport report;

TsContext *test_context(void)
{
    static TsContext context;
    if (!context.backend_count)
        ts_context_init(&context);
    return &context;
}

const TsBackend *const *backends_named(const char *name)
{
    static const TsBackend *gpu[2];
    TsError error;
    if (strcmp(name, "cpu") == 0)
        return ts_cpu_backends();
    if (strcmp(name, "cuda") != 0) {
        printf("the back end must be cpu or cuda, not %s\n", name);
        exit(EXIT_FAILURE);
    }
    gpu[0] = test_context()->backends[0];
    if (!ts_context_start_devices(test_context(), &error)) {
        printf("skipped: %s\n", error.message);
        exit(EXIT_SKIPPED);
    }
    return gpu;
}

bool run_on(const TsBackend *backend, TsJob job, TsError *error)
{
    const TsBackend *fallback = backend->device_calls ? ts_cpu_backends()[0] : NULL;
    TsContext context;
    ts_context_init_with(&context, (const TsBackend *[]){backend, fallback, NULL});
    context.memory_bytes = test_context()->memory_bytes;
    job.backend = fallback ? TS_BACKEND_CUDA : TS_BACKEND_CPU;
    TsStatus status = ts_engine_run(&context, &job, &report);
    if (status != TS_OK)
        return ts_fail(error, "the engine returned %d: %s", status, report.reason.message);
    if (strcmp(report.backend, backend->name) != 0 || strcmp(report.device, backend->device) != 0)
        return ts_fail(error, "it ran on %s: %s", report.device, report.reason.message);
    return true;
}

const TsReport *last_report(void)
{
    return &report;
}

const TsNoise *kept_noise(const TsKeptGrids *kept, const TsPlan *plan)
{
    for (int pass = plan->pass_count - 1; pass >= 0; pass--)
        if (plan->passes[pass].lead == TS_STAGE_NOISE_FIT)
            return (const TsNoise *)kept->of_pass[pass].data;
    return NULL;
}

static const TsView *checked_view(void *context, const TsView *asked)
{
    const TsView *own = context;
    if (!ts_rect_contains(own->rect, asked->rect) ||
        memcmp(&own->format, &asked->format, sizeof own->format) != 0) {
        fprintf(stderr, "the engine asked for %dx%d at %d,%d: outside, or in the wrong format\n",
                asked->rect.width, asked->rect.height, asked->rect.x, asked->rect.y);
        abort();
    }
    return own;
}

static void read_source(void *context, const TsView *view)
{
    view_copy(view, checked_view(context, view), view->rect);
}

static void write_result(void *context, const TsView *view)
{
    view_copy(checked_view(context, view), view, view->rect);
}

static void read_reference_map(void *context, const TsView *view)
{
    (void)context;
    for (int y = view->rect.y; y < view->rect.y + view->rect.height; y++)
        for (int x = view->rect.x; x < view->rect.x + view->rect.width; x++) {
            view_set(view, x, y, 0, reference_depth(x, y));
            view_set(view, x, y, 1, 1);
        }
}

Image case_new_result(const Case *test)
{
    return image_new(test->region, ts_plan_result_format(case_plan(test)), test->result_padding);
}

TsJob case_job(const Case *test, Image *source, Image *result)
{
    TsJob job = {
        .plan = case_plan(test),
        .region = test->region,
        .sources = {{source->view}, [TS_MAP_PORT] = {.transfer = read_reference_map}},
        .results = {{result->view}},
        .threads = test->threads,
        .tile_origin_x = test->tile_origin_x,
        .tile_origin_y = test->tile_origin_y,
        .tile_size = test->tile,
    };
    if (test->source_by_callback)
        job.sources[0] = (TsPixels){.transfer = read_source, .context = &source->view};
    if (test->result_by_callback)
        job.results[0] = (TsPixels){.transfer = write_result, .context = &result->view};
    return job;
}

bool case_run(const Case *test, const TsBackend *backend, Image *source, Image *result,
              TsError *error)
{
    *result = case_new_result(test);
    if (!run_on(backend, case_job(test, source, result), error))
        return false;
    if (!image_guards_hold(source) || !image_guards_hold(result))
        return ts_fail(error, "bytes outside the pixels were written");
    return true;
}
