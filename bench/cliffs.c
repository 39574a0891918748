/* Sweeps every filter's arguments and layers, and reports neighbours that differ widely in time. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/picture.h"
#include "core/planning.h"
#include "engine/engine.h"
#include "filters/filters.h"
#include "platform/platform.h"

enum { WIDTH = 1536, HEIGHT = 1024, LEAST_RUNS = 2, MOST_RUNS = 5, NAME_BYTES = 96 };

static const double cliff = 3, rung = 1.5, seconds_for_each = 0.1;

/* Less is lost in what a call costs anyway. */
static const double least_seconds_of_note = 0.010;

typedef struct {
    TsSettings settings;
    const PictureKind *kind;
    TsSize size;
    char name[NAME_BYTES]; /* what sets it apart from its neighbour */
    double seconds;
} Point;

static TsContext context;
static int points_timed, cliffs_found;

static double best_time(const TsJob *job)
{
    double best = INFINITY, total = 0;
    for (int run = 0; run < LEAST_RUNS || (run < MOST_RUNS && total < seconds_for_each); run++) {
        TsReport report;
        double began = ts_now();
        if (ts_engine_run(&context, job, &report) != TS_OK) {
            fprintf(stderr, "Tessera failed: %s\n", report.reason.message);
            exit(EXIT_FAILURE);
        }
        double seconds = ts_now() - began;
        best = fmin(best, seconds);
        total += seconds;
    }
    return best;
}

/* NaN if the filter refuses these settings. */
static double time_point(const Point *point)
{
    static TsPlan plan;
    TsSize size = point->size;
    TsLayer layer = {size.width, size.height, point->kind->format};
    if (!ts_plan_steps(&point->settings, 1, layer, &plan, NULL))
        return NAN;
    TsView source = picture_new(size.width, size.height, point->kind), map = {0};
    TsView result = picture_allocate(size.width, size.height, ts_plan_result_format(&plan));
    if (plan.graph.inputs[TS_MAP_PORT])
        map = picture_map_new(size.width, size.height);
    double seconds =
        best_time(&(TsJob){&plan, source.rect, {{source}, [TS_MAP_PORT] = {map}}, {{result}}});
    picture_free(source);
    picture_free(result);
    picture_free(map);
    points_timed++;
    return seconds;
}

static bool is_cliff(double a, double b)
{
    return fmax(a, b) > least_seconds_of_note && (a > cliff * b || b > cliff * a);
}

/* Times `next`, and `last` again before it blames them, since the machine may have been busy. */
static void compare(const char *sweep, const Point *last, Point *next)
{
    next->seconds = time_point(next);
    if (!is_cliff(last->seconds, next->seconds))
        return;
    double from = time_point(last), to = time_point(next);
    if (!is_cliff(from, to))
        return;
    printf("| %s | %s | %.1f | %s | %.1f | %.1f× |\n", sweep, last->name, 1e3 * from, next->name,
           1e3 * to, fmax(from / to, to / from));
    fflush(stdout);
    cliffs_found++;
}

static Point with_value(Point point, int index, double value)
{
    const TsParam *param = point.settings.filter->params[index];
    point.settings.values[index].number = value;
    if (param->axis == TS_AXIS_X)
        point.settings.values[index + 1].number = value;
    if (param->type == TS_PARAM_CHOICE)
        snprintf(point.name, NAME_BYTES, "%s=%s", param->key, param->choices[(int)value].key);
    else
        snprintf(point.name, NAME_BYTES, "%s=%.3g", param->key, value);
    return point;
}

/* Sizes climb by a ratio, and other numbers by a share of their slider. */
static double next_value(const TsParam *param, double value)
{
    bool by_ratio = param->in_pixels || param->min > 0;
    double next = by_ratio ? value * rung : value + (param->slider_max - param->slider_min) / 4;
    if (param->type == TS_PARAM_INT)
        return fmax(round(next), value + 1);
    return next > value ? next : 0.5;
}

/* It starts above a size of 0, which does nothing. */
static void sweep_number(const char *sweep, Point base, int index)
{
    const TsParam *param = base.settings.filter->params[index];
    double value = param->in_pixels ? param->min : param->slider_min;
    double end = param->in_pixels ? param->max : param->slider_max;
    if (param->in_pixels && value == 0)
        value = next_value(param, value);
    for (Point last = {.seconds = NAN};; value = fmin(next_value(param, value), end)) {
        Point next = with_value(base, index, value);
        compare(sweep, &last, &next);
        last = next;
        if (value >= end)
            return;
    }
}

static bool is_swept(const TsSettings *settings, int index)
{
    const TsParam *param = settings->filter->params[index];
    return param->axis != TS_AXIS_Y && !param->needs_layers && strcmp(param->key, "backend") != 0 &&
           ts_has_effect(settings, index, false);
}

static void sweep_numbers(const char *sweep, Point base, bool sizes_only)
{
    for (int index = 0; base.settings.filter->params[index]; index++) {
        const TsParam *param = base.settings.filter->params[index];
        bool is_number = param->type == TS_PARAM_INT || param->type == TS_PARAM_REAL;
        if (is_number && is_swept(&base.settings, index) && (param->in_pixels || !sizes_only))
            sweep_number(sweep, base, index);
    }
}

/* A choice of the filter's own may be another method, so the sizes are swept again with it. */
static void sweep_choices(Point base)
{
    const TsFilter *filter = base.settings.filter;
    for (int index = 0; filter->params[index]; index++) {
        const TsParam *param = filter->params[index];
        int count = param->type == TS_PARAM_CHOICE ? ts_choice_count(param)
                                                   : 2 * (param->type == TS_PARAM_BOOL);
        bool is_shared = strcmp(param->key, "border") == 0 || strcmp(param->key, "light") == 0;
        for (int choice = 0; choice < count && is_swept(&base.settings, index); choice++) {
            if (choice == (int)param->initial.number)
                continue;
            Point next = with_value(base, index, choice);
            compare(filter->name, &base, &next);
            char sweep[2 * NAME_BYTES];
            snprintf(sweep, sizeof sweep, "%s %s", filter->name, next.name);
            if (!is_shared)
                sweep_numbers(sweep, next, true);
        }
    }
}

static void sweep_layers(Point base)
{
    const PictureKind *const ladders[][4] = {
        {&picture_rgb16, &picture_rgb_float},
        {&picture_rgba8, &picture_translucent8},
        {&picture_rgba8, &picture_rgba16, &picture_rgba16_gaps},
    };
    const char *sweep = base.settings.filter->name;
    for (size_t ladder = 0; ladder < sizeof ladders / sizeof *ladders; ladder++) {
        Point last = base, next = base;
        for (const PictureKind *const *kind = ladders[ladder]; *kind; kind++, last = next) {
            next.kind = *kind;
            snprintf(next.name, NAME_BYTES, "%s", next.kind->name);
            compare(sweep, &last, &next);
        }
    }
    const TsSize shapes[] = {{16 * WIDTH, HEIGHT / 16}, {WIDTH / 16, 16 * HEIGHT}};
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        Point next = base;
        next.size = shapes[shape];
        snprintf(next.name, NAME_BYTES, "%d×%d", next.size.width, next.size.height);
        compare(sweep, &base, &next);
    }
}

int main(int argc, char **argv)
{
    const TsFilter *only = argc > 1 ? ts_filter_find(argv[1]) : NULL;
    if (argc > 1 && !only) {
        fputs("usage: bench-cliffs [FILTER]    TESSERA_BACKEND picks the back end\n", stderr);
        return 2;
    }
    ts_context_init(&context);
    printf("Milliseconds on %d×%d of RGB8, with the defaults unless a row says otherwise.\n\n",
           WIDTH, HEIGHT);
    printf("| Filter | From | | To | | Ratio |\n|---|---|--:|---|--:|--:|\n");
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        if (only && only != *filter)
            continue;
        Point base = {ts_settings_initial(*filter), &picture_rgb8, {WIDTH, HEIGHT}, "defaults"};
        base.seconds = time_point(&base);
        sweep_numbers((*filter)->name, base, false);
        sweep_choices(base);
        sweep_layers(base);
    }
    printf("\n%d cliffs of more than %g× in %d timings.\n", cliffs_found, cliff, points_timed);
    return EXIT_SUCCESS;
}
