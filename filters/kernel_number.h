/* Reads one number of a kernel's text, the same in every locale. */
#pragma once

#include <stdbool.h>

typedef struct {
    double value;    /* not always finite */
    double rounding; /* half of the last printed place; 0 for whole numbers and fractions */
} TsNumber;

/* A decimal or a fraction, with this decimal mark and no other. Moves `at` past what it read. */
bool ts_read_number(const char **at, char decimal_mark, TsNumber *number);

/* Moves `at` past the first of the spellings that stands there. They end with NULL. */
bool ts_skip_one_of(const char **at, const char *const *spellings);

const char *ts_after_blanks(const char *at);

/* isdigit, but for any char and in any locale. */
static inline bool ts_is_digit(char c)
{
    return c >= '0' && c <= '9';
}
