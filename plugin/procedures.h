/* The procedures tessera-NAME, one for each filter. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

#define TS_PROCEDURE_PREFIX "tessera-"

/* Its arguments are named by the filter's keys; a choice is a GimpChoice. */
GimpProcedure *ts_filter_procedure_new(GimpPlugIn *plug_in, const TsFilter *filter);

/* Calls ts_apply, and makes a procedure's return values of the outcome. The procedure must have
 * been through ts_procedure_describe. */
GimpValueArray *ts_procedure_apply(GimpProcedure *procedure, const TsSettings *settings,
                                   GimpImage *image, GimpDrawable **drawables, GimpRunMode mode);

/* Sets what all Tessera's image procedures share: image types, sensitivity, attribution, and the
 * returned layer. */
void ts_procedure_describe(GimpProcedure *procedure);
