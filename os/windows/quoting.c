#include "os/windows/quoting.h"

#include <glib.h>
#include <string.h>

#include "os/processes.h"

#define HARMLESS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "\\/:._-"

/* Backslashes stand for themselves, except before a quotation mark. */
static void append(GString *line, const char *text, size_t backslashes_before)
{
    for (size_t count = 0; strchr(text, '"') && count < backslashes_before; count++)
        g_string_append_c(line, '\\');
    g_string_append(line, text);
}

static void append_quoted(GString *line, const char *word, const char *(*escape)(char))
{
    size_t backslashes = 0;
    g_string_append_c(line, '"');
    for (; *word; word++) {
        append(line, escape(*word) ? escape(*word) : (char[]){*word, '\0'}, backslashes);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    append(line, "\"", backslashes);
}

static const char *escape_for_program(char character)
{
    return character == '"' ? "\\\"" : NULL;
}

char *ts_command_line_of(const char *const *words)
{
    GString *line = g_string_new(NULL);
    for (; *words; words++) {
        append_quoted(line, *words, escape_for_program);
        g_string_append(line, words[1] ? " " : "");
    }
    return g_string_free(line, FALSE);
}

/* cmd knows no backslash, so the marks must stay in pairs; and a caret works only outside them. */
static const char *escape_for_cmd(char character)
{
    switch (character) {
    case '"':
        return "\"\"";
    case '%': /* an empty part of a variable, which keeps the next name from being one */
        return "%%cd:~,%";
    case '\n':
        return "\"^\n\n\"";
    default:
        return NULL;
    }
}

char *ts_shell_word(const char *word)
{
    if (*word && !word[strspn(word, HARMLESS)])
        return g_strdup(word);
    GString *quoted = g_string_new(NULL);
    append_quoted(quoted, word, escape_for_cmd);
    return g_string_free(quoted, FALSE);
}
