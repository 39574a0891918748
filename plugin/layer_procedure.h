/* What the procedures that filter drawables have in common. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Sets the image types, the sensitivity, the attribution and the returned layer. */
void ts_procedure_describe(GimpProcedure *procedure);

/* With the `source` and `result` of a procedure's config. It borrows the steps. */
TsTask ts_task_from_config(GimpProcedureConfig *config, const TsSettings *steps, int count);

/* Sets those two. */
void ts_task_to_config(const TsTask *task, GimpProcedureConfig *config);

/* Calls ts_apply, and makes the outcome into the return values of a procedure so described. */
GimpValueArray *ts_procedure_apply(GimpProcedure *procedure, const TsTask *task, GimpImage *image,
                                   GimpDrawable **drawables, GimpRunMode mode);
