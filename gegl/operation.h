/* The GEGL operations tessera:NAME. */
#pragma once

#include "core/filter.h"

#define TS_OPERATION_PREFIX "tessera:"

void ts_operation_register(const TsFilter *filter);
