/* The plug-in's end of batch/wire.h. */
#pragma once

#include "batch/wire.h"

/* Carries out the orders on standard input. */
bool ts_command_serve(GError **error);
