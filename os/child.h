/* A program that this process talks to. It opens no console, the user's Ctrl-C does not reach it,
 * and it can be killed with all that it has started. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct TsChild TsChild;

/* `environment` is NULL for this process's. */
TsChild *ts_child_start(const char *const *words, char **environment, GError **error);

GOutputStream *ts_child_input(const TsChild *child);

/* With its errors in between. */
GInputStream *ts_child_output(const TsChild *child);

void ts_child_kill(TsChild *child);

/* Waits, and frees it. True if it was killed in the way that a system short of memory does. */
bool ts_child_finish(TsChild *child);

/* For the child or a process that it has started: all of them end if the parent does. */
bool ts_child_follow_parent(GError **error);

/* What a short program prints, or NULL if it fails. Free it. */
char *ts_output_of(const char *const *words);
