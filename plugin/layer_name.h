#pragma once

#include "recipes/task.h"

/* "Median 2, Gaussian 4". Free it with g_free. */
char *ts_task_name(const TsTask *task);

/* "Portrait (Gaussian 4)". Likewise. */
char *ts_layer_name(const char *source_name, const TsTask *task);
