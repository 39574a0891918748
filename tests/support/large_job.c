#include "tests/support/large_job.h"

#include <stdio.h>

#include "filters/filters.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

TsReport run_large_job(void)
{
    Case test =
        case_plain(ts_filter_find("gaussian"), (TsLayer){1600, 1000, {TS_U16, 4, TS_CURVE_SRGB}});
    test.threads = 8;
    Image source = case_paint(&test), result = case_new_result(&test);
    TsJob job = case_job(&test, &source, &result);
    job.backend = TS_BACKEND_CUDA;
    TsReport report;
    TsError error;
    CHECK(ts_engine_run(test_context(), &job, &report) == TS_OK);
    Expectation expectation = expectation_new(&test, &source.view);
    if (!CHECK(expectation_is_met(&expectation, &result.view, &error)))
        puts(error.message);
    printf("on %s in %zu kB. %s\n", report.device, report.peak_bytes >> 10, report.reason.message);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
    return report;
}
