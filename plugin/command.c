#include "plugin/command.h"

#include <stdio.h>

#include "os/child.h"
#include "plugin/batch_file.h"
#include "plugin/doctor.h"
#include "plugin/explain.h"

/* NULL for the empty line, and at the end. */
static char *read_order(void)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int byte; (byte = getchar()) != EOF && byte != '\n';)
        g_string_append_c(line, (char)byte);
    return line->len && !feof(stdin) ? g_strdup(line->str) : NULL;
}

static void filter_file(const TsBatch *batch)
{
    g_autofree char *warning = NULL;
    g_autoptr(GError) reason = NULL;
    TsFileOutcome outcome = ts_batch_file(batch, 0, &warning, &reason);
    if (warning)
        ts_event_send(TS_EVENT_WARNING, warning);
    ts_event_send(TS_EVENT_WRITTEN + (int)outcome, reason ? reason->message : "");
}

static bool carry_out(const char *order, GError **error)
{
    bool is_question;
    g_autoptr(TsBatch) batch = ts_order_unpack(order, &is_question, error);
    if (!batch)
        return false;
    if (is_question)
        return ts_explain_send(batch->recipe, error);
    if (!ts_child_follow_parent(error))
        return false;
    for (char *line; (line = read_order()); g_free(line)) {
        ts_order_unpack_file(line, batch);
        filter_file(batch);
    }
    return true;
}

bool ts_command_serve(GError **error)
{
    if (!ts_event_send(TS_EVENT_HELLO, TS_WIRE_VERSION))
        return ts_refuse(error, "the command was stopped");
    g_autofree char *order = read_order();
    if (!order)
        ts_doctor_examine();
    else if (!carry_out(order, error))
        return false;
    return ts_event_send(TS_EVENT_GOODBYE, "");
}
