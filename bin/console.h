/* Runs gimp-console with an order for the plug-in, and keeps GIMP's chatter from the user. */
#pragma once

#include "batch/wire.h"

/* Gets the plug-in's facts and outcomes; and as TS_EVENT_NONE, GIMP's warnings about the work. */
typedef void TsListener(TsEvent event, const char *text, void *context);

/* Fails unless the plug-in got to the end of the order. Without fonts, GIMP starts sooner. */
bool ts_console_run(GBytes *order, bool with_fonts, TsListener *listen, void *context,
                    GError **error);
