#include "filters/kernel_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With the no-break, thin and narrow spaces, and the byte order mark. */
static const char *const blanks[] = {" ", "\t", "\u00a0", "\u2009", "\u202f", "\ufeff", NULL};
/* With the minus sign, and the en dash that word processors make of a hyphen. */
static const char *const minuses[] = {"-", "\u2212", "\u2013", NULL};
static const char *const slashes[] = {"/", "\u2044", NULL};

bool ts_skip_one_of(const char **at, const char *const *spellings)
{
    for (; *spellings; spellings++) {
        if (**at == **spellings && strncmp(*at, *spellings, strlen(*spellings)) == 0) {
            *at += strlen(*spellings);
            return true;
        }
    }
    return false;
}

const char *ts_after_blanks(const char *at)
{
    while (ts_skip_one_of(&at, blanks))
        ;
    return at;
}

static int read_sign(const char **at)
{
    if (ts_skip_one_of(at, minuses))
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
static bool read_decimal(const char **at, char mark, TsNumber *number)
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
    if (!any_digit)
        return false;
    exponent += read_exponent(at);
    snprintf(plain + length, sizeof plain - (size_t)length, "e%d", exponent);
    *at += **at == 'f' || **at == 'F';
    double size = strtod(plain, NULL);
    *number = (TsNumber){sign * size, size == floor(size) ? 0 : pow(10, exponent) / 2};
    return true;
}

bool ts_read_number(const char **at, char decimal_mark, TsNumber *number)
{
    if (!read_decimal(at, decimal_mark, number))
        return false;
    const char *below = ts_after_blanks(*at);
    if (!ts_skip_one_of(&below, slashes) || *below == '/' || *below == '*') /* a comment */
        return true;
    TsNumber denominator;
    *at = ts_after_blanks(below);
    if (!read_decimal(at, decimal_mark, &denominator))
        return false;
    *number = (TsNumber){number->value / denominator.value};
    return true;
}
