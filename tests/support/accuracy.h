/* The contract's table of accuracy. */
#pragma once

#include "tests/reference/reference.h"
#include "tests/support/case.h"

/* What the reference makes of a case. */
typedef struct {
    const Case *test;
    double tolerance, alpha_tolerance;
    Picture wanted;
    bool second_hand;  /* `wanted` is another result of the product, with errors of its own */
    double most_rms;   /* if not 0, colours are held to this instead of the tolerance */
    Picture either[2]; /* sharpen: with the threshold moved each way by the Gaussian's error */
    Picture magnitude; /* direction: what its error is multiplied by */
    Picture weights;   /* a quotient: likewise */
    Picture sure_peaks, possible_peaks; /* canny: with close calls all lost, and all won */
    bool *known; /* of each pixel: wide windows are only affordable on a sample */
} Expectation;

/* Of an image that starts at (0, 0). */
Picture working_values(const Case *test, const TsView *source);

/* What the filter multiplies errors by; at least 1. */
double case_gain(const Case *test);

/* What values far beyond 1 add to the limits. */
double case_rounding(const Case *test, const TsView *source);

/* The filter must have a reference, or be one that restores. */
Expectation expectation_new(const Case *test, const TsView *source);

typedef enum { WITHIN_ROUNDING, WITHIN_ACCURACY } Likeness;

/* Expects the same again as `result`, which covers the whole layer. */
Expectation expectation_like(const Case *test, const TsView *source, const TsView *result,
                             Likeness likeness);

void expectation_free(Expectation *expectation);

bool expectation_is_met(const Expectation *expectation, const TsView *result, TsError *error);

/* Runs the case on `source`, which it frees, and prints why if the result is not as expected. */
bool case_matches_reference(const Case *test, const TsBackend *backend, Image source);
