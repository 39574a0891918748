#pragma once

#include <stdbool.h>

/* Whether a driver of this CUDA version finds machine code for the architecture, and can unpack
 * it. PTX does not count: a driver cannot compile that of a toolkit newer than itself. */
bool fatbin_has_code(const void *fatbin, int architecture, int driver_version);
