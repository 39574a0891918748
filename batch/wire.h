/* Between the command and the plug-in, which inherits GIMP's standard streams. Orders arrive as
 * lines on standard input, so that no name passes through Scheme; events go back as lines of
 * output.
 *
 * After the plug-in's hello come the batch, then a file whenever the last is done, and an empty
 * line. The empty line alone asks for the doctor, who sends facts and failures. The input stays
 * open for as long as the command lives. */
#pragma once

#include "batch/batch.h"

#define TS_COMMAND_PROCEDURE "tessera-private-command"
#define TS_WIRE_VERSION TESSERA_VERSION " (protocol 2)"

typedef enum {
    TS_EVENT_NONE,  /* a line of GIMP's own */
    TS_EVENT_HELLO, /* the plug-in's TS_WIRE_VERSION */
    TS_EVENT_FACT,  /* text for --doctor or --explain */
    /* One of these for each file in turn; their order is that of TsFileOutcome. */
    TS_EVENT_WRITTEN,
    TS_EVENT_SKIPPED,
    TS_EVENT_FAILED, /* the reason */
    TS_EVENT_GOODBYE,
    TS_EVENT_WARNING, /* about the file in hand */
} TsEvent;

/* All of a batch but its files. Without any, it only asks how the recipe would run. */
char *ts_order_pack(const TsBatch *batch);
TsBatch *ts_order_unpack(const char *line, bool *is_question, GError **error);

char *ts_order_pack_file(const TsBatch *batch, guint index);
/* Makes it the batch's only file. */
void ts_order_unpack_file(const char *line, TsBatch *batch);

/* False if nobody listens any more. */
bool ts_event_send(TsEvent event, const char *text);
/* Free the text. */
TsEvent ts_event_parse(const char *line, char **text);
