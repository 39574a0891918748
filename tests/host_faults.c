/* Fails each of the engine's allocations in turn, once or from then on. The job must be
 * complete and right, or refused for lack of memory. */
#include <stdio.h>
#include <string.h>

#include "filters/filters.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

static int allocations, made_by_job, first_failure, last_failure;

static bool next_fails(void)
{
    allocations++;
    return allocations >= first_failure && allocations <= last_failure;
}

/* NOLINTBEGIN: the linker's --wrap sets these names. */
void *__real_ts_memory_take(size_t bytes);
void *__wrap_ts_memory_take(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__wrap_calloc(size_t count, size_t bytes);

void *__wrap_ts_memory_take(size_t bytes)
{
    return next_fails() ? NULL : __real_ts_memory_take(bytes);
}

void *__wrap_calloc(size_t count, size_t bytes)
{
    return next_fails() ? NULL : __real_calloc(count, bytes);
}
/* NOLINTEND */

static TsStatus run_failing(const Case *test, Image *source, const Expectation *expectation,
                            int first, int last)
{
    Image result = case_new_result(test);
    TsJob job = case_job(test, source, &result);
    job.backend = TS_BACKEND_CPU;
    TsReport report;
    TsError error;
    allocations = 0, first_failure = first, last_failure = last;
    TsStatus status = ts_engine_run(test_context(), &job, &report);
    last_failure = 0, made_by_job = allocations;
    bool sound = status == TS_OK
                     ? expectation_is_met(expectation, &result.view, &error)
                     : status == TS_NO_MEMORY && strstr(report.reason.message, "memory");
    if (!CHECK(sound && image_guards_hold(&result)))
        printf("  %s, failing allocations %d to %d\n", test->settings.filter->name, first, last);
    image_free(&result);
    return status;
}

static int fail_each_allocation(const TsFilter *filter, const char *widened)
{
    Case test = case_plain(filter, (TsLayer){90, 70, {TS_U16, 4, TS_CURVE_SRGB}});
    if (widened)
        ts_set_number(&test.settings, widened, 9);
    test.threads = 1;
    test.source_by_callback = test.result_by_callback = true;
    Image source = case_paint(&test);
    Expectation expectation = expectation_new(&test, &source.view);

    CHECK(run_failing(&test, &source, &expectation, 0, 0) == TS_OK);
    int count = made_by_job;
    CHECK(count > 0);
    for (int use = 1; use <= count; use++) {
        run_failing(&test, &source, &expectation, use, use);
        run_failing(&test, &source, &expectation, use, 1 << 30);
    }
    expectation_free(&expectation);
    image_free(&source);
    return 2 * count;
}

int main(void)
{
    int injected = 0;
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        if (reference_find((*filter)->name))
            injected += fail_each_allocation(*filter, NULL);
    injected += fail_each_allocation(ts_filter_find("gaussian"), "sigma-x");
    injected += fail_each_allocation(ts_filter_find("median"), "radius");
    injected += fail_each_allocation(ts_filter_find("bilateral"), "sigma-space");
    printf("%d faults injected\n", injected);
    return checks_exit_status();
}
