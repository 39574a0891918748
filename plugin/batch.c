#include "plugin/batch.h"

#include <signal.h>
#include <stdio.h>

#include "plugin/batch_file.h"
#include "plugin/doctor.h"
#include "plugin/explain.h"

static GimpValueArray *conclude(GimpProcedure *procedure, GError *error)
{
    return gimp_procedure_new_return_values(
        procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_SUCCESS, error);
}

static TsBatch *plan_from(GimpProcedureConfig *config, GError **error)
{
    g_autofree char *recipe = NULL, *folder = NULL, *format = NULL;
    g_auto(GStrv) files = NULL;
    gboolean force;
    g_object_get(config, "recipe", &recipe, "files", &files, "output", &folder, "format", &format,
                 "force", &force, NULL);
    TsRequest request = {recipe ? recipe : "", (const char *const *)files,
                         folder ? folder : TS_DEFAULT_FOLDER, format, force};
    return ts_batch_plan(&request, error);
}

static GimpValueArray *run_for_script(GimpProcedure *procedure, GimpProcedureConfig *config,
                                      G_GNUC_UNUSED gpointer data)
{
    GError *error = NULL;
    g_autoptr(TsBatch) batch = plan_from(config, &error);
    if (!batch)
        return conclude(procedure, error);
    int counts[TS_FILE_OUTCOMES] = {[TS_FILE_SKIPPED] = batch->existing};
    g_autoptr(GString) failures = g_string_new(NULL);
    for (guint index = 0; index < batch->inputs->len; index++) {
        g_autoptr(GError) reason = NULL;
        counts[ts_batch_file(batch, index, &reason)]++;
        if (reason)
            g_string_append_printf(failures, "\n%s: %s", (char *)batch->inputs->pdata[index],
                                   reason->message);
    }
    if (counts[TS_FILE_FAILED]) {
        ts_refuse(&error, "%d written, %d failed:%s", counts[TS_FILE_WRITTEN],
                  counts[TS_FILE_FAILED], failures->str);
        return conclude(procedure, error);
    }
    GimpValueArray *values = conclude(procedure, NULL);
    GIMP_VALUES_SET_INT(values, 1, counts[TS_FILE_WRITTEN]);
    GIMP_VALUES_SET_INT(values, 2, counts[TS_FILE_SKIPPED]);
    return values;
}

static GBytes *read_order(void)
{
    GByteArray *order = g_byte_array_new();
    guint8 block[4096];
    for (size_t count; (count = fread(block, 1, sizeof block, stdin));)
        g_byte_array_append(order, block, count);
    return g_byte_array_free_to_bytes(order);
}

static bool carry_out(GBytes *order, GError **error)
{
    g_autoptr(TsBatch) batch = ts_order_unpack(order, error);
    if (!batch)
        return false;
    if (batch->inputs->len == 0)
        return ts_explain_send(batch->recipe, error);
    for (guint index = 0; index < batch->inputs->len; index++) {
        g_autoptr(GError) reason = NULL;
        TsFileOutcome outcome = ts_batch_file(batch, index, &reason);
        if (!ts_event_send(TS_EVENT_WRITTEN + (int)outcome, reason ? reason->message : ""))
            return ts_refuse(error, "the command was stopped");
    }
    return true;
}

static GimpValueArray *run_for_command(GimpProcedure *procedure,
                                       G_GNUC_UNUSED GimpProcedureConfig *config,
                                       G_GNUC_UNUSED gpointer data)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    ts_event_send(TS_EVENT_HELLO, TESSERA_VERSION);
    g_autoptr(GBytes) order = read_order();
    GError *error = NULL;
    if (g_bytes_get_size(order) == 0)
        ts_doctor_examine();
    else if (!carry_out(order, &error))
        return conclude(procedure, error);
    ts_event_send(TS_EVENT_GOODBYE, "");
    return conclude(procedure, NULL);
}

static GimpProcedure *procedure_new(GimpPlugIn *plug_in, const char *name, GimpRunFunc run,
                                    const char *blurb, const char *help)
{
    GimpProcedure *procedure =
        gimp_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    gimp_procedure_set_documentation(procedure, blurb, help, name);
    gimp_procedure_set_attribution(procedure, "The Tessera authors", "GPL-3.0-or-later", "2026");
    gimp_procedure_add_enum_argument(procedure, "run-mode", "Run mode", "There is no dialog",
                                     GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE,
                                     G_PARAM_READWRITE);
    return procedure;
}

GimpProcedure *ts_batch_procedure_new(GimpPlugIn *plug_in)
{
    const GParamFlags flags = G_PARAM_READWRITE;
    GimpProcedure *procedure = procedure_new(
        plug_in, TS_BATCH_PROCEDURE, run_for_script, "Filters files, as the tessera command does.",
        "A bad file does not stop the others; the call then ends in an error that names it.");
    gimp_procedure_add_string_argument(procedure, "recipe", "Recipe",
                                       "Filters in a chain: median radius=2 | gaussian sigma=4", "",
                                       flags);
    gimp_procedure_add_string_array_argument(procedure, "files", "Files",
                                             "The paths of pictures, or of folders of them", flags);
    gimp_procedure_add_string_argument(procedure, "output", "Output", "The folder to write into",
                                       TS_DEFAULT_FOLDER, flags);
    gimp_procedure_add_string_argument(procedure, "format", "Format",
                                       "The outputs' extension; empty for each input's", "", flags);
    gimp_procedure_add_boolean_argument(procedure, "force", "Force", "Overwrite outputs that exist",
                                        FALSE, flags);
    gimp_procedure_add_int_return_value(procedure, "written", "Written",
                                        "How many files were written", 0, G_MAXINT, 0, flags);
    gimp_procedure_add_int_return_value(procedure, "skipped", "Skipped",
                                        "How many were there already", 0, G_MAXINT, 0, flags);
    return procedure;
}

GimpProcedure *ts_command_procedure_new(GimpPlugIn *plug_in)
{
    return procedure_new(plug_in, TS_COMMAND_PROCEDURE, run_for_command,
                         "Serves the tessera command.",
                         "It reads GIMP's standard input. Scripts call " TS_BATCH_PROCEDURE ".");
}
