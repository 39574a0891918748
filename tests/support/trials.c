#include "tests/support/trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"

enum { MOST_FAILURES_SHOWN = 5 };

typedef struct {
    const char *program, *backend;
    const TsFilter *filter; /* NULL: all */
    int cases, seed, only;
    bool verbose;
} Options;

bool blame(const char *name, TsError *error)
{
    TsError cause = *error;
    return ts_fail(error, "%s: %s", name, cause.message);
}

static int *number_option(Options *options, const char *name)
{
    return strcmp(name, "--cases") == 0  ? &options->cases
           : strcmp(name, "--seed") == 0 ? &options->seed
           : strcmp(name, "--only") == 0 ? &options->only
                                         : NULL;
}

static bool read_options(int argc, char **argv, Options *options)
{
    for (int index = 2; index < argc; index++) {
        int *number = number_option(options, argv[index]);
        if (number && index + 1 < argc)
            *number = (int)strtol(argv[++index], NULL, 10);
        else if (strcmp(argv[index], "--verbose") == 0)
            options->verbose = true;
        else if (ts_filter_find(argv[index]))
            options->filter = ts_filter_find(argv[index]);
        else
            return false;
    }
    return argc > 1 && options->cases > 0;
}

static bool try_case(const Options *options, const TsFilter *filter, int number, Trial *trial)
{
    Case test = case_draw(filter, random_for(options->seed, filter->name, number));
    TsError error;
    /* The engine never gives the GPU wide samples. */
    if (strcmp(options->backend, "cuda") == 0 && test.layer.format.sample > TS_F32)
        test.layer.format.sample = test.layer.format.sample == TS_U32 ? TS_U16 : TS_F32;
    if (options->verbose) {
        printf("case %d\n", number);
        case_print(&test);
    }
    if (trial(&test, backends_named(options->backend), &error))
        return true;
    printf("FAILED %s\n", error.message);
    case_print(&test);
    printf("  again: %s %s %s --seed %d --only %d\n", options->program, options->backend,
           filter->name, options->seed, number);
    return false;
}

static bool try_filter(const Options *options, const TsFilter *filter, Trial *trial)
{
    int first = ts_max(options->only, 0), count = options->only < 0 ? options->cases : 1;
    int tried = 0, failed = 0;
    while (tried < count && failed < MOST_FAILURES_SHOWN)
        failed += !try_case(options, filter, first + tried++, trial);
    printf("%s on %s: %d of %d cases passed\n", filter->name, options->backend, tried - failed,
           tried);
    return failed == 0;
}

int run_trials(int argc, char **argv, int usual_cases, Trial *trial)
{
    Options options = {argv[0], argv[1], .cases = usual_cases, .seed = 1, .only = -1};
    if (!read_options(argc, argv, &options)) {
        printf("usage: %s cpu|cuda [FILTER] [--cases N] [--seed S] [--only CASE] [--verbose]\n",
               argv[0]);
        return EXIT_FAILURE;
    }
    /* So that a crash loses no output. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (const TsBackend *const *backend = backends_named(options.backend); *backend; backend++)
        printf("testing %s\n", (*backend)->device);
    bool passed = true;
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        /* The first output of `split` is that of `gaussian` or `median`: see tests/compositions.c.
         */
        if (ts_output_count(*filter) == 1 && (!options.filter || options.filter == *filter))
            passed &= try_filter(&options, *filter, trial);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
