/* One gimp-console whose plug-in takes orders, run from the main context. It keeps GIMP's chatter
 * from the user. */
#pragma once

#include "batch/wire.h"

/* How the warning starts that the GPU was of no use. */
#define TS_GPU_EXCUSE "Tessera used the CPU"

typedef struct TsConsole TsConsole;

/* Gets the plug-in's events, and GIMP's own warnings about the work as TS_EVENT_WARNING. */
typedef void TsListener(TsEvent event, const char *text, void *context);

typedef struct {
    bool with_fonts;    /* without them, GIMP starts sooner */
    char **environment; /* NULL for this process's */
    TsListener *listen;
    /* Optional. Called once, as soon as GIMP has made or found its folder of settings. */
    void (*settled)(void *context);
    /* The last call: GIMP and its plug-ins are gone, and so is the console. `failure` is NULL if
     * the plug-in got to the end of its orders. */
    void (*ended)(const char *failure, void *context);
    void *context;
} TsConsoleSetup;

TsConsole *ts_console_start(const TsConsoleSetup *setup, GError **error);

/* Not before TS_EVENT_HELLO. */
void ts_console_send(TsConsole *console, const char *line);

/* With all that it has started. `ended` follows. */
void ts_console_kill(TsConsole *console);

/* Asks how a batch would run, or the doctor if that is NULL, and waits. */
bool ts_console_ask(const TsBatch *batch, TsListener *listen, void *context, GError **error);
