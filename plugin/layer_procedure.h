/* What the procedures that make a layer have in common. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

/* Sets the image types, the sensitivity, the attribution and the returned layer. */
void ts_procedure_describe(GimpProcedure *procedure);

/* Calls ts_apply, and makes the outcome into the return values of a procedure so described. */
GimpValueArray *ts_procedure_apply(GimpProcedure *procedure, const TsSettings *settings,
                                   GimpImage *image, GimpDrawable **drawables, GimpRunMode mode);
