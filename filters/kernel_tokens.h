/* Splits a kernel's text into tokens, whichever language it was copied from. */
#pragma once

#include "filters/kernel_number.h"

typedef enum {
    TS_TOKEN_END,
    TS_TOKEN_NUMBER,
    TS_TOKEN_COMMA,
    TS_TOKEN_SEMICOLON,
    TS_TOKEN_NEWLINE,
    TS_TOKEN_OPEN,
    TS_TOKEN_CLOSE,
    TS_TOKEN_TIMES,
    TS_TOKEN_OVER,
    TS_TOKEN_NAME,  /* `float k[3][3] =`, `Sobel:` */
    TS_TOKEN_ARRAY, /* `np.array`, `dtype=float32`: it says nothing of the cells */
    TS_TOKEN_SIZE,  /* `3x3:`, `Mat_<char>(3, 3) <<` */
    TS_TOKEN_ONES,  /* `np.ones((3, 3))`: a size, and its cells too */
    TS_TOKEN_OTHER,
} TsTokenKind;

typedef struct {
    TsTokenKind kind;
    const char *start, *end;
    TsNumber number;
    int width, height; /* of a size */
} TsToken;

/* The first token at or after `text`, past blanks, comments and quotation marks. A bare number
 * takes `decimal_mark` and no other; a quoted one takes either. */
TsToken ts_next_token(const char *text, char decimal_mark);

bool ts_token_has(TsToken token, char c);

typedef struct {
    char text[40];
} TsQuote;

/* The token's start, as valid UTF-8 without control characters, whatever its bytes are. */
TsQuote ts_quote_token(TsToken token);
