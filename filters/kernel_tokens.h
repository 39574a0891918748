/* Splits a kernel's text into numbers and punctuation. */
#pragma once

#include <stdbool.h>

typedef enum {
    TS_TOKEN_END,
    TS_TOKEN_NUMBER,
    TS_TOKEN_COMMA,
    TS_TOKEN_SEMICOLON,
    TS_TOKEN_NEWLINE,
    TS_TOKEN_OPEN,
    TS_TOKEN_CLOSE,
    TS_TOKEN_OTHER,
} TsTokenKind;

typedef struct {
    TsTokenKind kind;
    const char *start, *end;
    double value; /* of a number; not always finite */
} TsToken;

/* Skips what code has before its numbers: `float k[3][3] =`, `k = np.array`. */
const char *ts_skip_declaration(const char *text);

/* The first token at or after `text`. Numbers take `decimal_mark` and no other. */
TsToken ts_next_token(const char *text, char decimal_mark);

typedef struct {
    char text[40];
} TsQuote;

/* The token's start, as valid UTF-8 without control characters, whatever its bytes are. */
TsQuote ts_quote_token(TsToken token);

/* isdigit, but for any char and in any locale. */
static inline bool ts_is_digit(char c)
{
    return c >= '0' && c <= '9';
}
