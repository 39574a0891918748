/* Holds every filter to the reference, over random layers, settings and tilings. */
#include "tests/support/accuracy.h"
#include "tests/support/trials.h"

static bool matches_reference(Case *test, const TsBackend *const *backends, TsError *error)
{
    if (!reference_find(test->settings.filter->name) && !filter_restores(test->settings.filter))
        return ts_fail(error, "this filter has no reference");
    Image source = case_paint(test);
    Expectation expectation = expectation_new(test, &source.view);
    bool passed = true;
    for (; passed && *backends; backends++) {
        Image result;
        passed = (case_run(test, *backends, &source, &result, error) &&
                  expectation_is_met(&expectation, &result.view, error)) ||
                 blame((*backends)->device, error);
        image_free(&result);
    }
    expectation_free(&expectation);
    image_free(&source);
    return passed;
}

int main(int argc, char **argv)
{
    return run_trials(argc, argv, 100, matches_reference);
}
