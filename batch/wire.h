/* Between the command and the plug-in, which inherits GIMP's standard streams. The order arrives on
 * standard input, so that no name passes through Scheme; events go back as lines of output. */
#pragma once

#include "batch/batch.h"

#define TS_COMMAND_PROCEDURE "tessera-private-command"

typedef enum {
    TS_EVENT_NONE,  /* a line of GIMP's own */
    TS_EVENT_HELLO, /* the plug-in's version */
    TS_EVENT_FACT,  /* text for --doctor or --explain */
    /* One of these for each file in turn; their order is that of TsFileOutcome. */
    TS_EVENT_WRITTEN,
    TS_EVENT_SKIPPED,
    TS_EVENT_FAILED, /* the reason */
    TS_EVENT_GOODBYE,
} TsEvent;

/* An order without files asks how its recipe would run. An empty one asks for the doctor instead,
 * who sends facts and failures. */
GBytes *ts_order_pack(const char *recipe, const TsBatch *batch);
/* Refuses an order of another version. */
TsBatch *ts_order_unpack(GBytes *order, GError **error);

/* False if nobody listens any more. */
bool ts_event_send(TsEvent event, const char *text);
/* Free the text. */
TsEvent ts_event_parse(const char *line, char **text);
