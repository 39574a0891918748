#include "plugin/batch.h"

#include "plugin/batch_run.h"
#include "plugin/command.h"

typedef struct {
    const TsBatch *batch;
    int counts[TS_FILE_OUTCOMES];
    GString *failures;
} Tally;

static GimpValueArray *conclude(GimpProcedure *procedure, GError *error)
{
    return gimp_procedure_new_return_values(
        procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_SUCCESS, error);
}

static TsBatch *plan_from(GimpProcedureConfig *config, GError **error)
{
    g_autofree char *recipe = NULL, *folder = NULL, *format = NULL;
    g_auto(GStrv) files = NULL;
    gboolean force, strict, lossless, recursive, dry_run;
    int quality, jobs;
    g_object_get(config, "recipe", &recipe, "files", &files, "output", &folder, "format", &format,
                 "force", &force, "strict", &strict, "quality", &quality, "lossless", &lossless,
                 "jobs", &jobs, "recursive", &recursive, "dry-run", &dry_run, NULL);
    TsRequest request = {
        .recipe = recipe ? recipe : "",
        .paths = (const char *const *)files,
        .folder = folder ? folder : TS_DEFAULT_FOLDER,
        .format = format,
        .options = {force, strict, lossless, quality},
        .jobs = jobs,
        .recursive = recursive,
        .dry_run = dry_run,
    };
    return ts_batch_plan(&request, error);
}

static void show(const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    gimp_message(g_strchomp(text));
}

static void show_doubts(const TsBatch *batch)
{
    g_auto(GStrv) doubts = ts_batch_doubts(batch);
    for (char **doubt = doubts; *doubt; doubt++)
        show(*doubt);
}

static void note_file(const TsFileReport *report, void *context)
{
    Tally *tally = context;
    const char *input = tally->batch->inputs->pdata[report->index];
    tally->counts[report->outcome]++;
    if (report->failure)
        g_string_append_printf(tally->failures, "\n%s: %s", input, report->failure);
    if (report->warning) {
        g_autofree char *message = g_strconcat(input, ": ", report->warning, NULL);
        show(message);
    }
}

static bool filter_files(Tally *tally, GError **error)
{
    g_autoptr(GError) reason = NULL;
    if (!ts_batch_run(tally->batch, &(TsAudience){note_file, .context = tally}, &reason))
        g_string_append_printf(tally->failures, "\nThe rest is not done: %s", reason->message);
    return !tally->failures->len ||
           ts_refuse(error, "%d written, %d failed:%s", tally->counts[TS_FILE_WRITTEN],
                     tally->counts[TS_FILE_FAILED], tally->failures->str);
}

static void list_files(Tally *tally)
{
    g_autofree char *listing = ts_batch_listing(tally->batch);
    if (*listing)
        show(listing);
    tally->counts[TS_FILE_WRITTEN] = (int)tally->batch->inputs->len;
}

static GimpValueArray *run_for_script(GimpProcedure *procedure, GimpProcedureConfig *config,
                                      G_GNUC_UNUSED gpointer data)
{
    GError *error = NULL;
    g_autoptr(TsBatch) batch = plan_from(config, &error);
    if (!batch)
        return conclude(procedure, error);
    show_doubts(batch);
    g_autoptr(GString) failures = g_string_new(NULL);
    Tally tally = {batch, {[TS_FILE_SKIPPED] = batch->existing}, failures};
    gboolean dry_run;
    g_object_get(config, "dry-run", &dry_run, NULL);
    if (dry_run)
        list_files(&tally);
    else if (!filter_files(&tally, &error))
        return conclude(procedure, error);
    GimpValueArray *values = conclude(procedure, NULL);
    GIMP_VALUES_SET_INT(values, 1, tally.counts[TS_FILE_WRITTEN]);
    GIMP_VALUES_SET_INT(values, 2, tally.counts[TS_FILE_SKIPPED]);
    return values;
}

static GimpValueArray *run_for_command(GimpProcedure *procedure,
                                       G_GNUC_UNUSED GimpProcedureConfig *config,
                                       G_GNUC_UNUSED gpointer data)
{
    GError *error = NULL;
    ts_command_serve(&error);
    return conclude(procedure, error);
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
    gimp_procedure_add_boolean_argument(procedure, "strict", "Strict",
                                        "Fail a file of which something cannot be carried over",
                                        FALSE, flags);
    gimp_procedure_add_int_argument(procedure, "quality", "Quality",
                                    "Of lossy outputs, from 1; 0 follows each input", 0,
                                    TS_MAX_QUALITY, 0, flags);
    gimp_procedure_add_boolean_argument(procedure, "lossless", "Lossless", "Compress without loss",
                                        FALSE, flags);
    gimp_procedure_add_int_argument(
        procedure, "jobs", "Jobs",
        "Files at once. 1 runs in this GIMP; more start GIMPs of their own; 0 suits the machine", 0,
        TS_MAX_JOBS, 1, flags);
    gimp_procedure_add_boolean_argument(procedure, "recursive", "Recursive",
                                        "Search the folders' subfolders too, and keep their tree",
                                        FALSE, flags);
    gimp_procedure_add_boolean_argument(procedure, "dry-run", "Dry run",
                                        "Only list and count what would be written", FALSE, flags);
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
