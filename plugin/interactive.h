/* Procedures as a person calls them: through the dialog. */
#pragma once

#include "core/filter.h"

#include <libgimp/gimp.h>

/* Filters > Tessera > Smooth or Gradient… */
#define TS_MENU_PROCEDURE "tessera-dialog"

GimpProcedure *ts_menu_procedure_new(GimpPlugIn *plug_in);

/* For an interactive call of tessera-NAME: shows the dialog with that filter alone, previewing
 * the first of the drawables, which ts_apply would accept. The user's values are left in the
 * procedure's `config`, for GIMP to remember, and in `chosen`, which needs ts_settings_clear.
 * Returns false if the user cancels. */
bool ts_interactive_edit(const TsFilter *filter, GimpProcedureConfig *config,
                         GimpDrawable **drawables, TsSettings *chosen);
