#include "batch/command_line.h"

#include "os/processes.h"

static void add_word(GString *line, const char *word)
{
    g_autofree char *quoted = ts_shell_word(word);
    g_string_append_printf(line, " %s", quoted);
}

static void add_flag(GString *line, const char *option, bool is_set)
{
    if (is_set)
        add_word(line, option);
}

static void add_text(GString *line, const char *option, const char *text)
{
    if (!text || !*text)
        return;
    add_word(line, option);
    add_word(line, text);
}

static void add_count(GString *line, const char *option, int count)
{
    if (count)
        g_string_append_printf(line, " %s %d", option, count);
}

char *ts_command_line(const TsRequest *request)
{
    GString *line = g_string_new("tessera");
    add_text(line, "-o", request->folder);
    add_text(line, "--format", request->format);
    add_count(line, "--quality", request->options.quality);
    add_flag(line, "--lossless", request->options.lossless);
    add_flag(line, "--strict", request->options.strict);
    add_flag(line, "--force", request->options.force);
    add_flag(line, "--recursive", request->recursive);
    add_word(line, request->recipe);
    for (const char *const *path = request->paths; *path; path++)
        add_word(line, *path);
    return g_string_free(line, FALSE);
}
