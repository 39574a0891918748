#include "batch/diagnosis.h"

#include <string.h>

#include "os/files.h"
#include "os/processes.h"

enum { QUOTED_BYTES = 2000 };

/* In the words of GLib, the C and C++ libraries, and the dynamic loader. */
#define MEMORY_CLUE                                                                                \
    "(failed to allocate|Error creating thread|Cannot allocate memory|bad_alloc|failed to map)"
#define LOADER_CLUE "^(.*/tessera: (error while loading|symbol lookup error|.* not found).*)"
#define ABSENCE_CLUE "^" TS_ABSENCE_MARK "(.*)"

/* The pattern's first group, or NULL. */
static char *find_clue(const char *pattern, const char *chatter)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, chatter, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *with_circumstances(const char *verdict, const char *chatter)
{
    GString *text = g_string_new(verdict);
    if (ts_process_memory_limit())
        g_string_append_printf(text, " Its limit (ulimit) is %zu MB of memory.",
                               ts_process_memory_limit() >> 20);
    size_t length = strlen(chatter);
    g_autoptr(GString) last_words = g_string_new(chatter + length - MIN(length, QUOTED_BYTES));
    g_string_replace(last_words, "\n", "\n  ", 0);
    if (length)
        g_string_append_printf(text, " GIMP said:%s", last_words->str);
    return g_string_free(text, FALSE);
}

static char *explain_absence(const char *settings_folder, const char *chatter)
{
    g_autofree char *name = g_strconcat("tessera", ts_program_suffix, NULL);
    g_autofree char *file = g_build_filename(settings_folder, "plug-ins", "tessera", name, NULL);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return g_strdup_printf("the plug-in is not installed for this GIMP: there is no %s", file);
    if (!g_file_test(file, G_FILE_TEST_IS_EXECUTABLE))
        return g_strdup_printf("the plug-in does not load: %s is not executable", file);
    g_autofree char *verdict = g_strdup_printf("GIMP did not load %s.", file);
    return with_circumstances(verdict, chatter);
}

char *ts_diagnose(bool was_killed, const char *chatter)
{
    g_autofree char *refused_memory = find_clue(MEMORY_CLUE, chatter);
    g_autofree char *loader_error = find_clue(LOADER_CLUE, chatter);
    g_autofree char *settings_folder = find_clue(ABSENCE_CLUE, chatter);
    if (refused_memory)
        return with_circumstances("GIMP is short of memory.", chatter);
    if (loader_error)
        return g_strconcat("the plug-in does not load: ", loader_error, NULL);
    if (settings_folder)
        return explain_absence(settings_folder, chatter);
    if (was_killed)
        return with_circumstances("GIMP was killed, as it is when the system is short of memory.",
                                  chatter);
    /* Under a limit it often crashes without a word about memory. */
    return with_circumstances(ts_process_memory_limit()
                                  ? "GIMP stopped early, probably short of memory."
                                  : "GIMP stopped early.",
                              chatter);
}
