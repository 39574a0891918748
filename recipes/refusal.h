/* Errors as sentences. Unlike a TsError they have room for paths and lists of valid names. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets the error, in valid UTF-8 whatever the arguments, and returns false. */
bool ts_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts the error, if there is one, with where it arose and a colon. Returns false. */
bool ts_refuse_within(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    char text[84];
} TsExcerpt;

/* As much of a user's text as an error has room for, in whole letters. */
TsExcerpt ts_excerpt(const char *text);

/* Appends to a list with commas. */
void ts_list_append(GString *list, const char *name);
