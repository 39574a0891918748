#include "filters/kernel_style.h"

#include <math.h>
#include <string.h>

#include "core/stages/dense.h"
#include "filters/kernel_tokens.h"

/* For any kernel, though a decimal comma makes two of one. */
enum { TOO_MANY_NUMBERS = 3 * TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE };

typedef struct {
    TsKernelStyle style;
    int numbers;
    int tight_commas;                  /* between digits */
    bool bare_decimal, quoted_decimal; /* a comma that cannot be that of 1,000 */
    bool has_whole_part, has_point, has_bracket, has_closed, blanks_part;
    int run, longest_run; /* of numbers that commas alone join */
    bool sure_comma;      /* between numbers, where no decimal mark could stand */
    bool semicolon_parts; /* on this line */
    int lines_with_semicolons;
} Signs;

static bool could_group_thousands(double before, const char *comma)
{
    return fabs(before) >= 1 && fabs(before) < 1000 && strspn(comma + 1, "0123456789") == 3;
}

static void see_number(Signs *signs, TsToken before, TsToken number)
{
    bool is_joined = before.kind == TS_TOKEN_COMMA && before.end == number.start;
    signs->numbers++;
    signs->run = is_joined ? signs->run + 1 : 1;
    signs->longest_run = signs->run > signs->longest_run ? signs->run : signs->longest_run;
    signs->sure_comma |= is_joined && !ts_is_digit(*number.start);
    signs->has_point |= ts_token_has(number, '.');
    signs->blanks_part |= before.kind == TS_TOKEN_NUMBER;
    signs->semicolon_parts |= before.kind == TS_TOKEN_SEMICOLON && *before.start == ';';
    if (ts_token_has(number, ','))
        signs->quoted_decimal |=
            !could_group_thousands(number.number.value, strchr(number.start, ','));
}

static void see(Signs *signs, TsToken before, TsToken token)
{
    TsKernelStyle *style = &signs->style;
    if (token.kind == TS_TOKEN_NUMBER)
        see_number(signs, before, token);
    if (before.kind == TS_TOKEN_NUMBER && *token.start == ',' && ts_is_digit(token.start[-1]) &&
        ts_is_digit(*token.end)) {
        signs->tight_commas++;
        signs->bare_decimal |= !could_group_thousands(before.number.value, token.start);
        signs->has_whole_part |= before.number.value != 0;
    }
    if (token.kind == TS_TOKEN_OPEN)
        style->bracketed_rows |=
            signs->has_closed ||
            (before.kind == TS_TOKEN_OPEN && *before.start != '\\' && *token.start == '[');
    signs->has_bracket |= token.kind == TS_TOKEN_OPEN;
    signs->has_closed |= token.kind == TS_TOKEN_CLOSE;
    if (token.kind == TS_TOKEN_TIMES) /* what closed was a factor */
        signs->has_closed = false;
    if (token.kind == TS_TOKEN_NEWLINE || token.kind == TS_TOKEN_END) {
        signs->lines_with_semicolons += signs->semicolon_parts;
        signs->semicolon_parts = false;
    }
    style->is_array |= token.kind == TS_TOKEN_ARRAY;
    if (token.kind == TS_TOKEN_SIZE || token.kind == TS_TOKEN_ONES) {
        style->has_size = true;
        style->width = token.width;
        style->height = token.height;
    }
}

TsKernelStyle ts_kernel_style(const char *text)
{
    Signs signs = {0};
    TsToken before = {.kind = TS_TOKEN_NEWLINE, .end = text};
    while (before.kind != TS_TOKEN_END && before.kind != TS_TOKEN_OTHER &&
           signs.numbers < TOO_MANY_NUMBERS) {
        TsToken token = ts_next_token(before.end, '.');
        see(&signs, before, token);
        before = token;
    }
    TsKernelStyle style = signs.style;
    bool has_no_list = signs.longest_run < 3 && !signs.has_bracket;
    style.is_sheet = signs.lines_with_semicolons > 1 && !signs.blanks_part && has_no_list;
    style.decimal_commas = signs.tight_commas && (signs.blanks_part || style.is_sheet);
    style.only_thousands = !signs.quoted_decimal && !(style.decimal_commas && signs.bare_decimal);
    /* -1,1 and 1,0;0,1 are kernels that people use, and a column of their decimals is none. */
    style.maybe_decimals = signs.tight_commas && !style.decimal_commas && has_no_list &&
                           !signs.sure_comma && !signs.has_point && !style.has_size &&
                           (signs.tight_commas > 2 || !signs.has_whole_part);
    return style;
}
