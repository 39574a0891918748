#include "batch/console.h"

#include <string.h>

#include "batch/diagnosis.h"
#include "batch/find_gimp.h"
#include "os/child.h"

#define SCRIPT                                                                                     \
    "(if (defined? '" TS_COMMAND_PROCEDURE ") (" TS_COMMAND_PROCEDURE ") " TS_NOTE_ABSENCE ")"

/* What --verbose prints once a first run has made the settings; and all its other lines. */
#define SETTLED_LINE "INIT: gimp_load_config"
#define VERBOSE_LINE "^((INIT|EXIT): |[A-Z][a-z]+ing( plug-in:| extension:| module)? ')"

enum { KEPT_CHATTER_BYTES = 1 << 16 };

struct TsConsole {
    TsConsoleSetup setup;
    TsChild *gimp;
    GDataInputStream *lines;
    char *version; /* the plug-in's, once it has spoken */
    bool is_settled, is_finished;
    GString *chatter; /* GIMP's last words, in case that they explain a failure */
};

/* As a child, it is spared Ctrl-C, upon which it would save the pictures in hand for recovery. */
static TsChild *spawn(const TsConsoleSetup *setup, GError **error)
{
    g_auto(GStrv) program = ts_find_gimp(error);
    if (!program)
        return NULL;
    g_auto(GStrv) environment =
        setup->environment ? g_strdupv(setup->environment) : g_get_environ();
    /* Half of GIMP's start is babl trying longer chains of conversions, to the same tolerance. */
    environment = g_environ_setenv(environment, "BABL_PATH_LENGTH", "2", FALSE);
    /* Without it, GIMP 3.2 for Windows turns a plug-in's output from the pipe to the console. */
    environment = g_environ_setenv(environment, "TERM", "dumb", FALSE);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)program);
    g_strv_builder_add_many(words, "--new-instance", "--no-data", "--stack-trace-mode=never",
                            "--batch-interpreter=plug-in-script-fu-eval", "--batch=" SCRIPT,
                            "--quit", setup->with_fonts ? NULL : "--no-fonts", NULL);
    if (setup->settled)
        g_strv_builder_add(words, "--verbose");
    g_auto(GStrv) command = g_strv_builder_end(words);
    return ts_child_start((const char *const *)command, environment, error);
}

/* What GIMP would have shown in a dialog, or NULL. It prints "Source-Severity: text", in the user's
 * language: asking for another would make it query all its plug-ins again. */
static const char *warning_in(const char *line)
{
    const char *colon = strstr(line, ": ");
    const char *dash = colon ? g_strrstr_len(line, colon - line, "-") : NULL;
    bool has_severity = dash && *line != '(' && !g_ascii_islower(dash[1]);
    const char *fallback = strstr(line, TS_GPU_EXCUSE);
    if (fallback)
        return fallback;
    /* TIFF's loader fails at a flip, and so leaves the pixels as they are stored, as is wanted. */
    if (strstr(line, "gimp-item-transform-flip-simple"))
        return NULL;
    return has_severity ? colon + strlen(": ") : NULL;
}

static void note_settled(TsConsole *console)
{
    bool is_news = !console->is_settled;
    console->is_settled = true;
    if (is_news && console->setup.settled)
        console->setup.settled(console->setup.context);
}

static void hear_gimp(TsConsole *console, const char *line)
{
    if (g_str_equal(line, SETTLED_LINE))
        note_settled(console);
    if (g_regex_match_simple(VERBOSE_LINE, line, G_REGEX_RAW, 0))
        return;
    if (console->version && !console->is_finished && warning_in(line))
        console->setup.listen(TS_EVENT_WARNING, warning_in(line), console->setup.context);
    GString *chatter = console->chatter;
    g_string_append_printf(chatter, "\n%s", line);
    if (chatter->len > KEPT_CHATTER_BYTES)
        g_string_erase(chatter, 0, (gssize)chatter->len - KEPT_CHATTER_BYTES);
}

static bool is_foreign(const TsConsole *console)
{
    return console->version && !g_str_equal(console->version, TS_WIRE_VERSION);
}

static void hear(TsConsole *console, const char *line)
{
    g_autofree char *text = NULL;
    TsEvent event = ts_event_parse(line, &text);
    if (event == TS_EVENT_NONE) {
        hear_gimp(console, line);
        return;
    }
    g_string_truncate(console->chatter, 0);
    if (event == TS_EVENT_HELLO)
        g_set_str(&console->version, text);
    if (is_foreign(console)) {
        ts_console_kill(console);
        return;
    }
    note_settled(console);
    console->is_finished |= event == TS_EVENT_GOODBYE;
    console->setup.listen(event, text, console->setup.context);
}

static char *judge(const TsConsole *console, bool was_killed)
{
    if (is_foreign(console))
        return g_strdup_printf("this command is version %s, but GIMP has the plug-in of %s",
                               TS_WIRE_VERSION, console->version);
    return console->is_finished ? NULL : ts_diagnose(was_killed, console->chatter->str);
}

static void end(TsConsole *console)
{
    g_autofree char *failure = judge(console, ts_child_finish(console->gimp));
    TsConsoleSetup setup = console->setup;
    g_object_unref(console->lines);
    g_string_free(console->chatter, TRUE);
    g_free(console->version);
    g_free(console);
    setup.ended(failure, setup.context);
}

static void read_line(TsConsole *console);

static void take_line(G_GNUC_UNUSED GObject *lines, GAsyncResult *result, gpointer data)
{
    TsConsole *console = data;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(console->lines, result, NULL, NULL);
    if (!line) {
        end(console);
        return;
    }
    if (*line)
        hear(console, line);
    read_line(console);
}

static void read_line(TsConsole *console)
{
    g_data_input_stream_read_line_async(console->lines, G_PRIORITY_DEFAULT, NULL, take_line,
                                        console);
}

TsConsole *ts_console_start(const TsConsoleSetup *setup, GError **error)
{
    TsChild *gimp = spawn(setup, error);
    if (!gimp)
        return NULL;
    TsConsole *console = g_new(TsConsole, 1);
    *console = (TsConsole){
        .setup = *setup,
        .gimp = gimp,
        .lines = g_data_input_stream_new(ts_child_output(gimp)),
        .chatter = g_string_new(NULL),
    };
    g_data_input_stream_set_newline_type(console->lines, G_DATA_STREAM_NEWLINE_TYPE_ANY);
    read_line(console);
    return console;
}

void ts_console_send(TsConsole *console, const char *line)
{
    g_output_stream_printf(ts_child_input(console->gimp), NULL, NULL, NULL, "%s\n", line);
}

void ts_console_kill(TsConsole *console)
{
    ts_child_kill(console->gimp);
}

typedef struct {
    const TsBatch *batch;
    TsListener *listen;
    void *context;
    TsConsole *console;
    char *failure;
} Question;

static void hear_answer(TsEvent event, const char *text, void *context)
{
    Question *question = context;
    if (event == TS_EVENT_HELLO) {
        g_autofree char *order = question->batch ? ts_order_pack(question->batch) : NULL;
        ts_console_send(question->console, order ? order : "");
    } else if (event != TS_EVENT_GOODBYE) {
        question->listen(event, text, question->context);
    }
}

static void end_question(const char *failure, void *context)
{
    Question *question = context;
    question->console = NULL;
    question->failure = g_strdup(failure);
}

bool ts_console_ask(const TsBatch *batch, TsListener *listen, void *context, GError **error)
{
    Question question = {batch, listen, context};
    question.console = ts_console_start(
        &(TsConsoleSetup){.listen = hear_answer, .ended = end_question, .context = &question},
        error);
    if (!question.console)
        return false;
    while (question.console)
        g_main_context_iteration(NULL, TRUE);
    g_autofree char *failure = question.failure;
    return !failure || ts_refuse(error, "%s", failure);
}
