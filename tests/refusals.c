/* Past each limit the engine refuses and names the cause, within a cap on memory and time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/planning.h"
#include "filters/filters.h"
#include "filters/kernel_text.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
static const bool can_cap = false; /* a sanitizer reserves terabytes of address space */
#else
static const bool can_cap = true;
#endif

enum { MEGABYTE = 1 << 20, MOST_MEGABYTES = 512, MOST_SECONDS = 60 };

static int refusals;

static void supply_black(void *context, const TsView *view)
{
    (void)context;
    for (int row = 0; row < view->rect.height; row++)
        memset(view->data + row * view->stride, 0, ts_view_row_bytes(view));
}

static void discard(void *context, const TsView *view)
{
    (void)context, (void)view;
}

/* Empty if the job was done. */
static TsError objection(TsSettings settings, int width, int height)
{
    static TsPlan plan;
    TsReport report = {0};
    TsJob job = {
        .plan = &plan,
        .region = {0, 0, width, height},
        .sources = {{.transfer = supply_black}},
        .results = {{.transfer = discard}, {.transfer = discard}},
        .backend = TS_BACKEND_CPU,
        .threads = 1,
    };
    TsLayer layer = {width, height, {TS_U8, 1}};
    bool done = ts_plan_filter(&settings, layer, &plan, &report.reason) &&
                ts_engine_run(test_context(), &job, &report) == TS_OK;
    return done ? (TsError){""} : report.reason;
}

static void check_refused(TsSettings settings, int width, int height, const char *cause)
{
    TsError error = objection(settings, width, height);
    if (!CHECK(strstr(error.message, cause)))
        printf("  %s says '%s', not '%s'\n", settings.filter->name, error.message, cause);
    refusals++;
}

static void numbers_out_of_range(const TsFilter *filter, int index)
{
    const TsParam *param = filter->params[index];
    double most = param->choices ? ts_choice_count(param) - 1 : fmax(param->max, 1);
    double bad[] = {NAN,
                    INFINITY,
                    -INFINITY,
                    1e300,
                    param->min - 1e-6 * fmax(1, fabs(param->min)),
                    most * (1 + 1e-6),
                    param->type == TS_PARAM_REAL ? -1e300 : param->min + 0.5};
    for (size_t which = 0; which < sizeof bad / sizeof *bad; which++) {
        TsSettings settings = ts_settings_initial(filter);
        settings.values[index].number = bad[which];
        check_refused(settings, 8, 8, param->key);
    }
}

static void layers_too_large(const TsFilter *filter)
{
    check_refused(ts_settings_initial(filter), 0, 8, "sides");
    check_refused(ts_settings_initial(filter), 8, TS_MAX_SIDE + 1, "sides");
    check_refused(ts_settings_initial(filter), INT32_MAX, INT32_MAX, "sides");
}

/* The kernel is `piece` so many times. A NULL cause means that it is within the limits. */
static void try_kernel(const char *piece, size_t times, const char *cause)
{
    static char text[16 * TS_MAX_KERNEL_BYTES + 1];
    char *end = text;
    while (times--)
        end += sprintf(end, "%s", piece);
    TsSettings settings = settings_read("convolve");
    ts_set_text(&settings, "kernel", text);
    if (cause)
        check_refused(settings, 8, 8, cause);
    else
        CHECK(!*objection(settings, 8, 8).message);
}

static void kernels_too_large(void)
{
    try_kernel("1 ", 63, NULL);
    try_kernel("1 ", 65, "the limit is 63 cells");
    try_kernel("1 ", TS_MAX_KERNEL_BYTES / 2, "the limit is 63 cells");
    try_kernel("1\n", 63, NULL);
    try_kernel("1\n", 65, "the limit is 63 rows");
    try_kernel("1\n", TS_MAX_KERNEL_BYTES / 2, "the limit is 63 rows");
    try_kernel("1e30", 1, NULL);
    try_kernel("1.1e30", 1, "the limit is 1e30");
    try_kernel("9", TS_MAX_KERNEL_BYTES, "row 1");
    try_kernel("[", TS_MAX_KERNEL_BYTES, "empty");
    try_kernel("1", TS_MAX_KERNEL_BYTES + 1, "longer than 1 MB");
    try_kernel("1", 16 * (size_t)TS_MAX_KERNEL_BYTES, "longer than 1 MB");
}

/* Both lists end with NULL. */
static void try_variable(const char *name, const char *const *good, const char *const *bad)
{
    for (; *bad; bad++) {
        set_variable(name, *bad);
        check_refused(settings_read("binomial"), 8, 8, name);
    }
    for (; *good; good++) {
        set_variable(name, *good);
        CHECK(!*objection(settings_read("binomial"), 8, 8).message);
    }
    set_variable(name, NULL);
}

static void nonsense_in_the_environment(void)
{
    try_variable("TESSERA_MEMORY_MB", (const char *[]){"", "1", "99999999999999999999999", NULL},
                 (const char *[]){"0", "-5", "1.5", "2GB", "nan", "%s%n", "\xff", NULL});
    try_variable("TESSERA_BACKEND", (const char *[]){"", "auto", "cpu", "cuda", NULL},
                 (const char *[]){"gpu", "CPU", "cpu ", "1", NULL});
}

static void a_window_over_the_budget_is_still_computed(const char *line)
{
    Case test = case_with(settings_read(line), (TsLayer){40, 30, {TS_F32, 4, TS_CURVE_LINEAR}});
    test.threads = 1;
    Image source = case_paint(&test), result = case_new_result(&test);
    TsJob job = case_job(&test, &source, &result);
    job.backend = TS_BACKEND_CPU;
    TsReport report;
    set_variable("TESSERA_MEMORY_MB", "1");
    CHECK(ts_engine_run(test_context(), &job, &report) == TS_OK && report.peak_bytes > MEGABYTE);
    set_variable("TESSERA_MEMORY_MB", NULL);
    Expectation expectation = expectation_new(&test, &source.view);
    CHECK(expectation_is_met(&expectation, &result.view, NULL));
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
}

/* Canny keeps a byte for each pixel. */
static void more_memory_than_there_is(void)
{
    check_refused(settings_read("canny"), 1 << 15, MOST_MEGABYTES * (MEGABYTE >> 15), "memory");
    check_refused(settings_read("canny"), TS_MAX_SIDE, TS_MAX_SIDE, "memory");
    CHECK(!*objection(settings_read("canny"), 500, 500).message);
}

int main(void)
{
    if (can_cap && cap_resources((size_t)MOST_MEGABYTES * MEGABYTE, MOST_SECONDS))
        more_memory_than_there_is();
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        for (int index = 0; (*filter)->params[index]; index++)
            if ((*filter)->params[index]->type < TS_PARAM_TEXT)
                numbers_out_of_range(*filter, index);
        layers_too_large(*filter);
    }
    kernels_too_large();
    nonsense_in_the_environment();
    a_window_over_the_budget_is_still_computed("median radius=130");
    a_window_over_the_budget_is_still_computed("box radius-x=200 radius-y=200");
    printf("%d refusals\n", refusals);
    return checks_exit_status();
}
