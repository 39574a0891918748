#pragma once

#include "core/filter.h"

/* "Portrait (Gaussian 4)". Free it with g_free. */
char *ts_layer_name(const char *source_name, const TsSettings *settings);
