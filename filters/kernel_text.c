/* A first look at the whole text settles what commas and line ends mean; a second reads the rows.
 */
#include "filters/kernel_text.h"

#include <math.h>
#include <string.h>

#include "filters/kernel_tokens.h"

typedef struct {
    bool decimal_commas; /* commas stand between digits, and blanks alone part some cells */
    bool only_thousands; /* each such comma could also be that of 1,000 */
    bool bracketed_rows; /* so a row may run over several lines, as NumPy prints it */
    bool semicolon_grid; /* several lines of the form 1;2;1 */
} Style;

typedef struct {
    Style style;
    TsKernel *kernel; /* its height counts the finished rows */
    TsError *error;
    int column;
    int commas;            /* since this row's last cell */
    int depth, cell_depth; /* of brackets: here, and around the first cell */
} Reader;

static bool is_between_digits(TsToken before, TsToken comma)
{
    return before.kind == TS_TOKEN_NUMBER && comma.kind == TS_TOKEN_COMMA &&
           ts_is_digit(comma.start[-1]) && ts_is_digit(*comma.end);
}

static bool could_group_thousands(TsToken before, TsToken comma)
{
    return fabs(before.value) >= 1 && fabs(before.value) < 1000 &&
           strspn(comma.end, "0123456789") == 3;
}

static Style survey(const char *text)
{
    Style style = {.only_thousands = true};
    bool tight_commas = false, blanks_part = false, closed = false, semicolon_parts = false;
    int lines_with_semicolons = 0;
    TsToken before = {.kind = TS_TOKEN_NEWLINE, .end = text};
    while (before.kind != TS_TOKEN_END) {
        TsToken token = ts_next_token(before.end, '.');
        if (is_between_digits(before, token)) {
            tight_commas = true;
            style.only_thousands &= could_group_thousands(before, token);
        }
        blanks_part |= before.kind == TS_TOKEN_NUMBER && token.kind == TS_TOKEN_NUMBER;
        bool python_row = before.kind == TS_TOKEN_OPEN && *token.start == '[';
        style.bracketed_rows |= python_row || (closed && token.kind == TS_TOKEN_OPEN);
        closed |= token.kind == TS_TOKEN_CLOSE;
        semicolon_parts |= before.kind == TS_TOKEN_SEMICOLON && token.kind == TS_TOKEN_NUMBER;
        if (token.kind == TS_TOKEN_NEWLINE || token.kind == TS_TOKEN_END) {
            lines_with_semicolons += semicolon_parts;
            semicolon_parts = false;
        }
        before = token;
    }
    style.decimal_commas = tight_commas && blanks_part;
    style.semicolon_grid = lines_with_semicolons > 1 && !blanks_part;
    return style;
}

static bool refuse(const Reader *reader, const char *reason)
{
    return ts_fail(reader->error, "kernel row %d %s", reader->kernel->height + 1, reason);
}

static bool refuse_token(const Reader *reader, TsToken token, const char *reason)
{
    return ts_fail(reader->error, "kernel row %d: “%s” %s", reader->kernel->height + 1,
                   ts_quote_token(token).text, reason);
}

static bool token_has(TsToken token, char c)
{
    return memchr(token.start, c, (size_t)(token.end - token.start)) != NULL;
}

static bool check_commas(const Reader *reader, TsToken cell)
{
    if (reader->commas > (reader->column > 0))
        return refuse(reader, "has an empty cell; write 0 there");
    /* The 0625 of 0,0625 or the 000 of 1,000. */
    bool continues_number = reader->commas > 0 && cell.start[-1] == ',' && cell.start[0] == '0' &&
                            ts_is_digit(cell.start[1]);
    if (reader->style.decimal_commas ? reader->commas > 0 : continues_number)
        return refuse(reader, "is ambiguous: its commas could part cells or mark decimals; "
                              "use decimal points, and part all cells alike");
    if (reader->style.decimal_commas && reader->style.only_thousands && token_has(cell, ','))
        return refuse_token(reader, cell,
                            "is ambiguous: use a decimal point, or no comma for thousands");
    return true;
}

static bool add_cell(Reader *reader, TsToken cell)
{
    TsKernel *kernel = reader->kernel;
    if (kernel->height == 0 && reader->column == 0)
        reader->cell_depth = reader->depth;
    if (!check_commas(reader, cell))
        return false;
    if (reader->depth != reader->cell_depth)
        return refuse(reader, "is not bracketed like row 1");
    if (!isfinite(cell.value))
        return refuse_token(reader, cell, "is not a finite number");
    if (fabs(cell.value) > TS_MAX_CELL)
        return refuse_token(reader, cell, "is too large: the limit is 1e30");
    if (kernel->height == TS_MAX_DENSE_SIDE)
        return refuse(reader, "is one too many: the limit is 63 rows");
    if (reader->column == TS_MAX_DENSE_SIDE)
        return refuse(reader, "is too long: the limit is 63 cells");
    kernel->cells[kernel->height * kernel->width + reader->column++] = cell.value;
    reader->commas = 0;
    return true;
}

static bool end_row(Reader *reader)
{
    TsKernel *kernel = reader->kernel;
    int cells = reader->column;
    reader->column = reader->commas = 0;
    if (cells == 0)
        return true;
    if (kernel->height > 0 && cells != kernel->width)
        return ts_fail(reader->error, "kernel row %d has %d %s, but row 1 has %d",
                       kernel->height + 1, cells, cells == 1 ? "cell" : "cells", kernel->width);
    if (cells % 2 == 0)
        return ts_fail(reader->error,
                       "kernel row 1 has %d cells, but needs an odd number, to have a centre",
                       cells);
    kernel->width = cells;
    kernel->height++;
    return true;
}

static bool read_token(Reader *reader, TsToken token)
{
    switch (token.kind) {
    case TS_TOKEN_NUMBER:
        return add_cell(reader, token);
    case TS_TOKEN_COMMA:
        reader->commas++;
        return true;
    case TS_TOKEN_SEMICOLON:
        if (reader->style.semicolon_grid && reader->column < 3)
            return refuse(reader, "is ambiguous: a semicolon ends a row; "
                                  "part cells by spaces, tabs or commas");
        return end_row(reader);
    case TS_TOKEN_NEWLINE:
        return (reader->style.bracketed_rows && reader->depth > 0) || end_row(reader);
    case TS_TOKEN_OPEN:
        reader->depth++;
        return reader->column > 0 ? refuse(reader, "has a bracket among its cells")
                                  : end_row(reader);
    case TS_TOKEN_CLOSE:
        return --reader->depth < 0 ? refuse(reader, "closes a bracket that is not open")
                                   : end_row(reader);
    case TS_TOKEN_END:
        return end_row(reader);
    default:
        if (reader->style.decimal_commas && token_has(token, '.'))
            return refuse_token(
                reader, token,
                "is ambiguous beside decimal commas; use points or commas throughout");
        return refuse_token(reader, token, "is not a finite number");
    }
}

bool ts_kernel_parse(const char *text, TsKernel *kernel, TsError *error)
{
    kernel->width = kernel->height = 0;
    if (strnlen(text, TS_MAX_KERNEL_BYTES + 1) > TS_MAX_KERNEL_BYTES)
        return ts_fail(error, "the kernel's text is longer than 1 MB");

    TsToken token = {.end = ts_skip_declaration(text)};
    Reader reader = {.style = survey(token.end), .kernel = kernel, .error = error};
    do {
        token = ts_next_token(token.end, reader.style.decimal_commas ? ',' : '.');
        if (!read_token(&reader, token))
            return false;
    } while (token.kind != TS_TOKEN_END);

    if (kernel->height == 0)
        return ts_fail(error, "the kernel is empty; type rows of numbers, such as 1 2 1");
    if (reader.depth > 0)
        return ts_fail(error, "the kernel ends at row %d with a bracket still open",
                       kernel->height);
    if (kernel->height % 2 == 0)
        return ts_fail(
            error, "the kernel ends at row %d, but needs an odd number of rows, to have a centre",
            kernel->height);
    return true;
}
