#pragma once

#include "engine/engine.h"

/* Asks the GPU for a Gaussian of 12 MB, and checks the result. */
TsReport run_large_job(void);
