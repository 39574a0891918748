/* How many GIMPs work on a batch at once, and what each may take of the machine. */
#pragma once

#include "batch/batch.h"
#include "batch/machine.h"

typedef struct {
    int jobs;
    int gpu_jobs;      /* so many of them fit into the card's memory */
    double free_bytes; /* for each */
} TsShares;

TsShares ts_shares_choose(const TsBatch *batch, TsMachine machine);

/* For the GIMP of a job, which counts from 0. */
GStrv ts_shares_environment(TsShares shares, int job);
