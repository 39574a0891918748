#include "filters/kernel_tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* With the no-break, thin and narrow spaces, and the byte order mark. */
static const char *const blanks[] = {" ", "\t", "\u00a0", "\u2009", "\u202f", "\ufeff", NULL};
/* With the minus sign, and the en dash that word processors make of a hyphen. */
static const char *const minuses[] = {"-", "\u2212", "\u2013", NULL};
static const char *const slashes[] = {"/", "\u2044", NULL};
static const char *const constructors[] = {"array", "asarray", "matrix", "tensor", NULL};

static bool skip_one_of(const char **at, const char *const *spellings)
{
    for (; *spellings; spellings++) {
        if (**at == **spellings && strncmp(*at, *spellings, strlen(*spellings)) == 0) {
            *at += strlen(*spellings);
            return true;
        }
    }
    return false;
}

static const char *after_blanks(const char *at)
{
    while (skip_one_of(&at, blanks))
        ;
    return at;
}

static const char *after_blank_lines(const char *at)
{
    at = after_blanks(at);
    while (*at == '\n' || *at == '\r')
        at = after_blanks(at + 1);
    return at;
}

const char *ts_skip_declaration(const char *text)
{
    text = after_blank_lines(text);
    const char *equals = text + strspn(text, LETTERS DIGITS " \t[]*");
    if (strspn(text, LETTERS) > 0 && *equals == '=')
        text = after_blank_lines(equals + 1);

    const char *after_module = text + strspn(text, LETTERS);
    const char *name = *after_module == '.' ? after_module + 1 : text;
    return skip_one_of(&name, constructors) && *name == '(' ? name : text;
}

static int read_sign(const char **at)
{
    if (skip_one_of(at, minuses))
        return -1;
    *at += **at == '+';
    return 1;
}

static int read_exponent(const char **at)
{
    enum { BEYOND_ANY_DOUBLE = 10000000 };
    if (**at != 'e' && **at != 'E')
        return 0;
    const char *digit = *at + 1;
    int sign = read_sign(&digit), size = 0;
    for (; ts_is_digit(*digit); *at = ++digit)
        if (size < BEYOND_ANY_DOUBLE)
            size = 10 * size + (*digit - '0');
    return sign * size;
}

/* strtod gets the digits without their decimal mark, which is all that a locale changes. */
static bool read_decimal(const char **at, char mark, double *value)
{
    enum { KEPT_DIGITS = 40 };
    char plain[KEPT_DIGITS + 16] = "0";
    int sign = read_sign(at), length = 1, exponent = 0;
    bool any_digit = false, in_fraction = false;
    for (; ts_is_digit(**at) || (**at == mark && !in_fraction); ++*at) {
        if (**at == mark) {
            if (mark == ',' && !(any_digit && ts_is_digit((*at)[1])))
                break;
            in_fraction = true;
            continue;
        }
        any_digit = true;
        exponent += (length == KEPT_DIGITS) - in_fraction;
        if (length < KEPT_DIGITS && (length > 1 || **at != '0'))
            plain[length++] = **at;
    }
    snprintf(plain + length, sizeof plain - (size_t)length, "e%d", exponent + read_exponent(at));
    *at += **at == 'f' || **at == 'F';
    *value = sign * strtod(plain, NULL);
    return any_digit;
}

static bool read_fraction(const char **at, char mark, double *value)
{
    if (!read_decimal(at, mark, value))
        return false;
    const char *below = after_blanks(*at);
    if (!skip_one_of(&below, slashes))
        return true;
    double denominator;
    *at = after_blanks(below);
    bool complete = read_decimal(at, mark, &denominator);
    *value /= denominator;
    return complete;
}

static TsTokenKind punctuation(char c)
{
    if (c == '\0')
        return TS_TOKEN_END;
    if (c == ',')
        return TS_TOKEN_COMMA;
    if (c == ';')
        return TS_TOKEN_SEMICOLON;
    if (c == '\n' || c == '\r')
        return TS_TOKEN_NEWLINE;
    if (strchr("[{(", c))
        return TS_TOKEN_OPEN;
    return strchr("]})", c) ? TS_TOKEN_CLOSE : TS_TOKEN_OTHER;
}

static bool ends_word(const char *at)
{
    return punctuation(*at) != TS_TOKEN_OTHER || skip_one_of(&at, blanks);
}

TsToken ts_next_token(const char *text, char decimal_mark)
{
    text = after_blanks(text);
    if (strncmp(text, "dtype=", strlen("dtype=")) == 0)
        text += strspn(text, LETTERS DIGITS "=.'\"");

    TsToken token = {.kind = punctuation(*text), .start = text, .end = text};
    if (token.kind != TS_TOKEN_OTHER)
        token.end += token.kind != TS_TOKEN_END;
    else if (read_fraction(&token.end, decimal_mark, &token.value) && ends_word(token.end))
        token.kind = TS_TOKEN_NUMBER;
    else
        while (!ends_word(token.end))
            token.end++;
    return token;
}

/* The bytes of the printable UTF-8 character at `text`, or 0 if there is none. */
static int character_bytes(const char *text)
{
    static const unsigned least[] = {0, ' ', 0xa0, 0x800, 0x10000};
    unsigned code = (unsigned char)text[0];
    if (code < 0x7f)
        return code >= least[1];
    if (code < 0xc0 || code > 0xf4)
        return 0;
    int bytes = code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    code &= 0x7fU >> bytes;
    for (int index = 1; index < bytes; index++) {
        if ((text[index] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[index] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[bytes] && code <= 0x10ffff && !surrogate ? bytes : 0;
}

TsQuote ts_quote_token(TsToken token)
{
    enum { SHOWN_BYTES = 24 };
    TsQuote quote = {{0}};
    int length = 0;
    while (length < SHOWN_BYTES && token.start + length < token.end) {
        int bytes = character_bytes(token.start + length);
        if (bytes > 0)
            memcpy(quote.text + length, token.start + length, (size_t)bytes);
        else
            quote.text[length++] = '?';
        length += bytes;
    }
    if (token.start + length < token.end)
        memcpy(quote.text + length, "…", sizeof "…");
    return quote;
}
