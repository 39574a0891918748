/* The entry Filters > Tessera > Batch. */
#pragma once

#include <libgimp/gimp.h>

#define TS_BATCH_MENU_PROCEDURE "tessera-batch-dialog"

GimpProcedure *ts_batch_menu_procedure_new(GimpPlugIn *plug_in);
