#include "bin/console.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "bin/diagnosis.h"
#include "bin/find_gimp.h"

#define SCRIPT                                                                                     \
    "(if (defined? '" TS_COMMAND_PROCEDURE ") (" TS_COMMAND_PROCEDURE ") " TS_NOTE_ABSENCE ")"

enum { KEPT_CHATTER_BYTES = 1 << 16 };

typedef struct {
    TsListener *listen;
    void *context;
    char *version; /* the plug-in's, once it has spoken */
    bool finished;
    GString *chatter; /* GIMP's last words, in case that they explain a failure */
} Session;

/* A nameless file, because a pipe would fill up while GIMP starts. */
static int open_order(GBytes *order, GError **error)
{
    g_autofree char *path = NULL;
    g_autofd int file = g_file_open_tmp("tessera-XXXXXX", &path, error);
    if (file < 0)
        return -1;
    gsize size;
    const char *data = g_bytes_get_data(order, &size);
    bool written =
        g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, error);
    g_unlink(path);
    return written ? g_steal_fd(&file) : -1;
}

static GSubprocess *start(GBytes *order, bool with_fonts, GError **error)
{
    g_auto(GStrv) program = ts_find_gimp(error);
    int input = program ? open_order(order, error) : -1;
    if (input < 0)
        return NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_take_stdin_fd(launcher, input);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)program);
    g_strv_builder_add_many(words, "--new-instance", "--no-data", "--stack-trace-mode=never",
                            "--batch-interpreter=plug-in-script-fu-eval", "--batch=" SCRIPT,
                            "--quit", with_fonts ? NULL : "--no-fonts", NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
}

/* What GIMP would have shown in a dialog, or NULL. It prints "Source-Severity: text", in the user's
 * language: asking for another would make it query all its plug-ins again. */
static const char *warning_in(const char *line)
{
    const char *colon = strstr(line, ": ");
    const char *dash = colon ? g_strrstr_len(line, colon - line, "-") : NULL;
    bool has_severity = dash && *line != '(' && !g_ascii_islower(dash[1]);
    const char *fallback = strstr(line, "Tessera used the CPU");
    if (fallback)
        return fallback;
    return has_severity ? colon + strlen(": ") : NULL;
}

static void hear_gimp(Session *session, const char *line)
{
    if (session->version && !session->finished && warning_in(line))
        session->listen(TS_EVENT_NONE, warning_in(line), session->context);
    GString *chatter = session->chatter;
    g_string_append_printf(chatter, "\n%s", line);
    if (chatter->len > KEPT_CHATTER_BYTES)
        g_string_erase(chatter, 0, (gssize)chatter->len - KEPT_CHATTER_BYTES);
}

static void hear(Session *session, const char *line)
{
    g_autofree char *text = NULL;
    TsEvent event = ts_event_parse(line, &text);
    if (event != TS_EVENT_NONE)
        g_string_truncate(session->chatter, 0);
    if (event == TS_EVENT_NONE)
        hear_gimp(session, line);
    else if (event == TS_EVENT_HELLO)
        g_set_str(&session->version, text);
    else if (event == TS_EVENT_GOODBYE)
        session->finished = true;
    else
        session->listen(event, text, session->context);
}

static bool judge(const Session *session, GSubprocess *gimp, GError **error)
{
    if (session->version && !g_str_equal(session->version, TESSERA_VERSION))
        return ts_refuse(error, "this command is version %s, but GIMP has the plug-in of %s",
                         TESSERA_VERSION, session->version);
    if (session->finished)
        return true;
    g_autofree char *diagnosis = ts_diagnose(gimp, session->chatter->str);
    return ts_refuse(error, "%s", diagnosis);
}

bool ts_console_run(GBytes *order, bool with_fonts, TsListener *listen, void *context,
                    GError **error)
{
    g_autoptr(GSubprocess) gimp = start(order, with_fonts, error);
    if (!gimp)
        return false;
    g_autoptr(GString) chatter = g_string_new(NULL);
    Session session = {listen, context, .chatter = chatter};
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(gimp));
    for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL)); g_free(line))
        if (*line)
            hear(&session, line);
    g_subprocess_wait(gimp, NULL, NULL);
    bool finished = judge(&session, gimp, error);
    g_free(session.version);
    return finished;
}
