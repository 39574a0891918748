/* This process and others, where GLib has no call that means the same on every system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

int ts_process_id(void);

/* False in case of doubt. */
bool ts_process_has_ended(int id);

/* Of the kind that this process and its children inherit; 0 if there is none. */
size_t ts_process_memory_limit(void);

/* The program or library that a function is in, or NULL. Free it. */
char *ts_file_of_function(void (*function)(void));

/* As one types it to the system's shell, which is cmd on Windows. Free it. */
char *ts_shell_word(const char *word);
