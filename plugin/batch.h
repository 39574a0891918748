/* The procedures that filter files: one for scripts, and one that serves the tessera command. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/wire.h"

#define TS_BATCH_PROCEDURE "tessera-batch"

GimpProcedure *ts_batch_procedure_new(GimpPlugIn *plug_in);
GimpProcedure *ts_command_procedure_new(GimpPlugIn *plug_in);
