#include "bin/command.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "batch/console.h"
#include "batch/crew.h"
#include "batch/find_gimp.h"
#include "bin/find_profile.h"
#include "bin/interruption.h"
#include "bin/list.h"
#include "bin/progress.h"
#include "os/files.h"
#include "recipes/profile.h"

enum { EXIT_REFUSED = 2 };

static char *folder, *format, *quality, *jobs, *explained, **words;
static gboolean force, strict, lossless, recursive, dry_run, list, doctor, version;

/* As file names, the values are bytes, and need not be valid in the locale. */
static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
     "Write into this folder (default: " TS_DEFAULT_FOLDER ")", "DIR"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
     "Write this format instead of each input's; xcf keeps the layers", "EXT"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite outputs that exist"},
    {"quality", 0, 0, G_OPTION_ARG_FILENAME, &quality, "Of lossy outputs, from 1 to 100", "N"},
    {"lossless", 0, 0, G_OPTION_ARG_NONE, &lossless, "Compress without loss"},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
     "Fail a file of which something cannot be carried over"},
    {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &jobs,
     "Filter so many files at once (default: by the cores and the free memory)", "N"},
    {"recursive", 'r', 0, G_OPTION_ARG_NONE, &recursive, "Search subfolders, and keep their tree"},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &dry_run, "List what would be written; write nothing"},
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

static int ask(const TsBatch *batch)
{
    g_autoptr(GError) error = NULL;
    int status = EXIT_SUCCESS;
    return ts_console_ask(batch, print_finding, &status, &error)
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
    return ask(NULL);
}

static void print_doubts(const TsBatch *batch)
{
    g_auto(GStrv) doubts = ts_batch_doubts(batch);
    for (char **doubt = doubts; *doubt; doubt++)
        fprintf(stderr, "tessera: warning: %s\n", *doubt);
}

static int explain(const char *recipe)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsBatch) batch = ts_batch_new(recipe, (TsOptions){0}, &error);
    if (!batch)
        return give_up(EXIT_REFUSED, error->message);
    print_doubts(batch);
    return ask(batch);
}

/* 0 if the option was not given. */
static bool read_count(const char *option, const char *text, int most, int *count, GError **error)
{
    guint64 number = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, most, &number, NULL))
        return ts_refuse(error, "%s cannot be '%.80s'; it takes whole numbers 1 to %d", option,
                         text, most);
    *count = (int)number;
    return true;
}

static TsBatch *plan(GError **error)
{
    g_auto(GStrv) paths = ts_paths_from_shell(words + 1);
    TsRequest request = {
        .recipe = words[0],
        .paths = (const char *const *)paths,
        .folder = folder ? folder : TS_DEFAULT_FOLDER,
        .format = format,
        .options = {force, strict, lossless},
        .recursive = recursive,
        .dry_run = dry_run,
    };
    if (!read_count("--quality", quality, TS_MAX_QUALITY, &request.options.quality, error) ||
        !read_count("--jobs", jobs, TS_MAX_JOBS, &request.jobs, error))
        return NULL;
    return ts_batch_plan(&request, error);
}

static int filter_files(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsBatch) batch = plan(&error);
    if (!batch)
        return give_up(EXIT_REFUSED, error->message);
    print_doubts(batch);
    if (dry_run) {
        ts_progress_foretell(batch);
        return EXIT_SUCCESS;
    }
    TsProgress progress;
    TsAudience audience = ts_progress_begin(&progress, batch);
    audience.stop = ts_interruption_watch();
    ts_crew_run(batch, &audience, &error);
    ts_progress_end(&progress, error);
    ts_interruption_obey();
    return error || progress.counts[TS_FILE_FAILED] ? EXIT_FAILURE : EXIT_SUCCESS;
}

int ts_command_run(int argc, char **argv)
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
    return filter_files();
}
