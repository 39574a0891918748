/* Procedures as a person calls them: through the dialog. */
#pragma once

#include "core/filter.h"

#include <libgimp/gimp.h>

/* The entry in Filters > Tessera. */
#define TS_MENU_PROCEDURE "tessera-dialog"

GimpProcedure *ts_menu_procedure_new(GimpPlugIn *plug_in);

/* An interactive call of tessera-NAME, whose dialog has that filter alone; or with no `filter`, of
 * tessera-recipe. It starts from `config`, and leaves the values there for GIMP to remember. */
GimpValueArray *ts_interactive_run(GimpProcedure *procedure, GimpImage *image,
                                   GimpDrawable **drawables, GimpProcedureConfig *config,
                                   const TsFilter *filter);
