/* Files and their names, where GLib has no call that means the same on every system. */
#pragma once

#include <stdbool.h>

extern const char ts_program_suffix[], ts_module_suffix[];

/* The folder that GIMP keeps its own in, for this user. Free it, as all the paths below. */
char *ts_settings_home(void);

/* From the current folder; links stay as they are. */
char *ts_path_absolute(const char *path);

/* Absolute and without links. NULL, with errno, unless it exists. */
char *ts_path_real(const char *path);

/* The same text for all the spellings that the system takes for one name. */
char *ts_path_key(const char *path);

/* The arguments of a command, with * and ? expanded if the shell leaves that to it. g_strfreev. */
char **ts_paths_from_shell(char **words);

/* False unless both exist. */
bool ts_paths_are_one_file(const char *a, const char *b);

/* Gives a file a name, unless another has that. It may keep its old one too. Sets errno. */
bool ts_file_claim_name(const char *path, const char *name);

/* Makes the file, waits for its lock, and holds that until the descriptor is closed or the process
 * ends. Or -1, with errno. */
int ts_file_lock(const char *path);
