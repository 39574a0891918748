/* Parameters as a procedure's arguments. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

/* It is named by its key; a choice is a GimpChoice. */
void ts_argument_add(GimpProcedure *procedure, const TsParam *param);

/* Refuses a number outside its range, which GIMP does not know. */
bool ts_arguments_check_ranges(const TsSettings *settings, GError **error);
