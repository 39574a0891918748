/* The tessera command. It checks all that it can by itself, then starts GIMP once. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "batch/file_types.h"
#include "bin/find_gimp.h"
#include "bin/find_profile.h"
#include "bin/list.h"
#include "bin/progress.h"
#include "recipes/profile.h"

enum { EXIT_REFUSED = 2 };

static char *folder, *format, *explained, **words;
static gboolean force, list, doctor, version;

/* As file names, the values are bytes, and need not be valid in the locale. */
static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
     "Write into this folder (default: " TS_DEFAULT_FOLDER ")", "DIR"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
     "Write this format instead of each input's; xcf keeps the layers", "EXT"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite outputs that exist"},
    {"list", 0, 0, G_OPTION_ARG_NONE, &list, "List the filters, their arguments and the presets"},
    {"explain", 0, 0, G_OPTION_ARG_FILENAME, &explained,
     "Show the passes, halos, memory and back end that a recipe takes", "RECIPE"},
    {"doctor", 0, 0, G_OPTION_ARG_NONE, &doctor, "Try a small job, and say what works or why not"},
    {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version"},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, "RECIPE FILE..."},
    {0},
};

static bool parse_options(int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context, "Filters pictures, and folders of them, through GIMP. A recipe is filters in a "
                 "chain:\n\n  tessera -o out 'median radius=2 | gaussian sigma=4' photos/*.jpg");
    g_option_context_set_description(
        context, "Put -- before names that start with a dash.\n"
                 "Exit status: 0 if every output is there, 1 if not, 2 if the request is refused.");
    g_option_context_add_main_entries(context, options, NULL);
    return g_option_context_parse(context, &argc, &argv, error);
}

static int give_up(int status, const char *reason)
{
    fprintf(stderr, "tessera: %s\n", reason);
    return status;
}

static void print_finding(TsEvent event, const char *text, void *status)
{
    if (event == TS_EVENT_FAILED)
        *(int *)status = give_up(EXIT_FAILURE, text);
    else
        puts(text);
    fflush(stdout);
}

static int ask(GBytes *order)
{
    g_autoptr(GError) error = NULL;
    int status = EXIT_SUCCESS;
    return ts_console_run(order, false, print_finding, &status, &error)
               ? status
               : give_up(EXIT_FAILURE, error->message);
}

static int examine(const char *name)
{
    g_autofree char *self = g_find_program_in_path(name);
    g_auto(GStrv) gimp = ts_find_gimp(NULL);
    g_autofree char *console = gimp ? g_strjoinv(" ", gimp) : NULL;
    printf("Command: %s, version " TESSERA_VERSION "\n", self ? self : name);
    printf("GIMP console: %s\n", console ? console : "not found");
    fflush(stdout);
    g_autoptr(GBytes) no_order = g_bytes_new_static("", 0);
    return ask(no_order);
}

static int explain(const char *recipe)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsBatch) batch = ts_batch_new(recipe, false, &error);
    if (!batch)
        return give_up(EXIT_REFUSED, error->message);
    g_autoptr(GBytes) order = ts_order_pack(recipe, batch);
    return ask(order);
}

static bool may_hold_text(const TsBatch *batch)
{
    for (guint index = 0; index < batch->inputs->len; index++) {
        const TsFileType *type = ts_file_type_find(ts_path_extension(batch->inputs->pdata[index]));
        if (!type || type->is_document)
            return true;
    }
    return false;
}

static int filter_files(const TsRequest *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsBatch) batch = ts_batch_plan(request, &error);
    if (!batch)
        return give_up(EXIT_REFUSED, error->message);
    TsProgress progress = ts_progress_begin(batch);
    g_autoptr(GBytes) order = ts_order_pack(request->recipe, batch);
    if (batch->inputs->len)
        ts_console_run(order, may_hold_text(batch), ts_progress_listen, &progress, &error);
    ts_progress_end(&progress, error);
    return error || progress.counts[TS_FILE_FAILED] ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    const char *name = argv[0];
    g_autoptr(GError) error = NULL;
    if (!parse_options(argc, argv, &error))
        return give_up(EXIT_REFUSED, error->message);
    if (version)
        return puts("tessera " TESSERA_VERSION) == EOF;
    ts_presets_find_profile_by(ts_find_profile);
    if (list) {
        ts_list_print();
        return EXIT_SUCCESS;
    }
    if (explained)
        return explain(explained);
    if (doctor)
        return examine(name);
    if (!words || g_strv_length(words) < 2)
        return give_up(EXIT_REFUSED, "give a recipe and at least one file; see tessera --help");
    return filter_files(&(TsRequest){words[0], (const char *const *)words + 1,
                                     folder ? folder : TS_DEFAULT_FOLDER, format, force});
}
