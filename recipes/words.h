/* The words of recipes and of the presets' file: blanks, comments and quotes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define TS_BLANKS " \t\r\n"

typedef struct {
    const char *at;
    GStringChunk *texts; /* which keeps what is taken */
} TsReader;

/* Past blanks, also the invisible ones that come with text from a web page or an editor. */
const char *ts_skip_blanks(const char *text);

/* Moves past blanks and comments, and returns the next byte. */
char ts_reader_peek(TsReader *reader);

/* Up to a blank, or one of the stops. */
const char *ts_reader_take_word(TsReader *reader, const char *stops);

/* Up to one of the stops. */
const char *ts_reader_take_until(TsReader *reader, const char *stops);

bool ts_reader_is_at_quote(const TsReader *reader);

/* What is in the quotes, where a doubled one stands for itself. NULL if they stay open. */
const char *ts_reader_take_quoted(TsReader *reader);

/* The text as it is, if it starts with no quote and has none of the stops; or else in quotes. */
void ts_append_text(GString *out, const char *text, const char *stops);
