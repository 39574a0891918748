/* The contract's table of accuracy. */
#pragma once

#include "tests/reference/reference.h"
#include "tests/support/case.h"

/* What the reference makes of a case. */
typedef struct {
    const Case *test;
    double tolerance;
    Picture wanted;
    Picture either[2]; /* sharpen: with the threshold moved each way by the Gaussian's error */
    Picture magnitude; /* direction: what its error is multiplied by */
    bool *known;       /* of each pixel: wide windows are only affordable on a sample */
} Expectation;

/* The layer's working values. */
Picture working_values(const Case *test, const TsView *source);

/* The largest error allowed, before rounding, on a layer of these working values. */
double case_tolerance(const Case *test, const Picture *layer);

/* The filter must have a reference. */
Expectation expectation_new(const Case *test, const TsView *source);
void expectation_free(Expectation *expectation);

bool expectation_is_met(const Expectation *expectation, const TsView *result, TsError *error);
