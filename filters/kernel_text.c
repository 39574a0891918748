/* The grammar, over the tokens of kernel_tokens.h:
 *
 *   kernel = { NAME | SIZE | OPEN | factor [TIMES] } (rows | ONES) { CLOSE | SIZE | scale }
 *   scale  = (TIMES | OVER) factor
 *   factor = NUMBER | OPEN NUMBER CLOSE
 *   rows   = row { (SEMICOLON | NEWLINE | CLOSE | OPEN)+ row }
 *   row    = NUMBER { [COMMA] NUMBER } { COMMA }
 *
 * Brackets match, and every row lies in as many. With a size, the rows are just a list of cells. */
#include "filters/kernel_text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "core/pixels.h"
#include "filters/kernel_style.h"
#include "filters/kernel_tokens.h"

typedef struct {
    TsKernelStyle style;
    TsToken token;    /* the next to read */
    TsKernel *kernel; /* its height counts the finished rows */
    TsError *error;
    int count, column;
    int commas;            /* since this row's last cell */
    int depth, cell_depth; /* of brackets: here, and around the first cell */
    int sizes;
    double scale;
    bool is_repeated; /* multiplied by a whole number */
    bool is_complete; /* no more cells may follow */
    const char *last_cell_end;
    unsigned char gaps[TS_MAX_CELLS]; /* the room before each cell */
} Reader;

static TsToken after(const Reader *reader, TsToken token)
{
    return ts_next_token(token.end, reader->style.decimal_commas ? ',' : '.');
}

static int row_number(const Reader *reader)
{
    const TsKernelStyle *style = &reader->style;
    return style->has_size ? ts_min(reader->count / style->width + 1, style->height)
                           : reader->kernel->height + 1;
}

static bool refuse(const Reader *reader, const char *reason)
{
    return ts_fail(reader->error, "kernel row %d %s", row_number(reader), reason);
}

static bool refuse_cell(const Reader *reader, const char *reason)
{
    return ts_fail(reader->error, "kernel row %d: “%s” %s", row_number(reader),
                   ts_quote_token(reader->token).text, reason);
}

static bool refuse_outside_rows(const Reader *reader, const char *reason)
{
    return ts_fail(reader->error, "%s the kernel's rows, “%s” %s",
                   reader->count ? "after" : "before", ts_quote_token(reader->token).text, reason);
}

/* Moves `token` past the factor, if there is one. */
static bool read_factor(const Reader *reader, TsToken *token, double *factor)
{
    bool is_bracketed = *token->start == '(';
    TsToken number = is_bracketed ? after(reader, *token) : *token;
    if (number.kind != TS_TOKEN_NUMBER)
        return false;
    TsToken next = after(reader, number);
    if (is_bracketed && *next.start != ')')
        return false;
    *factor = number.number.value;
    *token = is_bracketed ? after(reader, next) : next;
    return true;
}

static void multiply(Reader *reader, double factor)
{
    reader->scale *= factor;
    reader->is_repeated |= factor > 1 && factor == floor(factor);
}

/* A factor is told from a cell by what follows it: a matrix, or the rows that MATLAB prints. */
static bool read_leading_factor(Reader *reader)
{
    TsToken next = reader->token;
    double factor;
    if (!read_factor(reader, &next, &factor))
        return false;
    bool has_times = next.kind == TS_TOKEN_TIMES;
    next = has_times ? after(reader, next) : next;
    bool is_fraction = reader->token.kind == TS_TOKEN_NUMBER && ts_token_has(reader->token, '/');
    bool starts_matrix = next.kind == TS_TOKEN_OPEN ? has_times || is_fraction || *next.start != '('
                                                    : has_times && next.kind != TS_TOKEN_NUMBER;
    if (!starts_matrix)
        return false;
    multiply(reader, factor);
    reader->token = next;
    return true;
}

static void read_head(Reader *reader)
{
    for (;;) {
        TsTokenKind kind = reader->token.kind;
        if (read_leading_factor(reader))
            continue;
        if (kind != TS_TOKEN_NAME && kind != TS_TOKEN_ARRAY && kind != TS_TOKEN_SIZE &&
            kind != TS_TOKEN_OPEN && kind != TS_TOKEN_NEWLINE)
            return;
        reader->depth += kind == TS_TOKEN_OPEN;
        reader->sizes += kind == TS_TOKEN_SIZE;
        reader->token = after(reader, reader->token);
    }
}

static bool check_commas(const Reader *reader)
{
    TsToken cell = reader->token;
    const TsKernelStyle *style = &reader->style;
    if (reader->commas > (reader->column > 0))
        return refuse(reader, "has an empty cell; write 0 there");
    bool follows_comma = reader->commas > 0 && (!style->is_sheet || cell.start[-1] == ',');
    /* The 0625 of 0,0625 or the 000 of 1,000. */
    bool continues_number = follows_comma && cell.start[-1] == ',' && cell.start[0] == '0' &&
                            ts_is_digit(cell.start[1]);
    if (style->decimal_commas ? follows_comma : continues_number)
        return refuse(reader, "is ambiguous: its commas could part cells or mark decimals; "
                              "use decimal points, and part all cells alike");
    if (style->only_thousands && ts_token_has(cell, ','))
        return refuse_cell(reader, "is ambiguous: use a decimal point, or no comma for thousands");
    return true;
}

static int gap_before(const Reader *reader)
{
    int gap = 0;
    for (const char *at = reader->last_cell_end; at && at < reader->token.start; at++)
        gap += *at == '\n' || *at == '\r' ? UCHAR_MAX : *at != ',';
    return gap < UCHAR_MAX ? gap : UCHAR_MAX;
}

static bool refuse_long_row(const Reader *reader)
{
    return refuse(reader, "is too long: the limit is 63 cells; if it holds several rows, put "
                          "their size first, such as 9x9:");
}

static bool add_cell(Reader *reader)
{
    TsKernel *kernel = reader->kernel;
    TsNumber number = reader->token.number;
    if (reader->is_complete)
        return refuse_outside_rows(reader, "is a cell too many");
    if (reader->count == 0)
        reader->cell_depth = reader->depth;
    if (!check_commas(reader))
        return false;
    if (reader->depth != reader->cell_depth)
        return refuse(reader, "is not bracketed like row 1");
    if (!isfinite(number.value))
        return refuse_cell(reader, "is not a finite number");
    if (fabs(number.value) > TS_MAX_CELL)
        return refuse_cell(reader, "is too large: the limit is 1e30");
    if (kernel->height == TS_MAX_DENSE_SIDE)
        return refuse(reader, "is one too many: the limit is 63 rows");
    if (reader->count == TS_MAX_CELLS)
        return refuse_long_row(reader);
    reader->gaps[reader->count] = (unsigned char)gap_before(reader);
    reader->last_cell_end = reader->token.end;
    kernel->cells[reader->count++] = number.value;
    kernel->rounding += number.rounding;
    reader->column++;
    reader->commas = 0;
    return true;
}

static bool end_row(Reader *reader)
{
    TsKernel *kernel = reader->kernel;
    int cells = reader->column;
    reader->column = reader->commas = 0;
    if (cells == 0 || reader->style.has_size)
        return true;
    if (kernel->height > 0 && cells != kernel->width)
        return ts_fail(reader->error, "kernel row %d has %d %s, but row 1 has %d",
                       kernel->height + 1, cells, cells == 1 ? "cell" : "cells", kernel->width);
    kernel->width = cells;
    kernel->height++;
    return true;
}

static bool add_ones(Reader *reader)
{
    if (reader->count > 0)
        return refuse_outside_rows(reader, "is a second kernel");
    while (reader->count < reader->style.width * reader->style.height)
        reader->kernel->cells[reader->count++] = 1;
    reader->is_complete = reader->style.is_array = true;
    return true;
}

static bool is_past_rows(const Reader *reader)
{
    return reader->is_complete || reader->depth < reader->cell_depth;
}

static bool refuse_token(const Reader *reader)
{
    if (is_past_rows(reader))
        return refuse_outside_rows(reader, "is neither a row nor a factor such as / 16");
    if (reader->style.decimal_commas && ts_token_has(reader->token, '.'))
        return refuse_cell(reader,
                           "is ambiguous beside decimal commas; use points or commas throughout");
    return refuse_cell(reader, "is not a finite number");
}

/* Leaves the token that follows the factor. */
static bool read_scale(Reader *reader)
{
    bool starts_line = reader->count > 0 && reader->column == 0 && reader->depth == 0;
    if (!is_past_rows(reader) && !starts_line)
        return refuse_token(reader);
    TsToken next = after(reader, reader->token);
    double factor;
    if (!read_factor(reader, &next, &factor))
        return refuse_outside_rows(reader, "needs a number behind it");
    if (reader->token.kind == TS_TOKEN_TIMES)
        multiply(reader, factor);
    else
        reader->scale /= factor;
    reader->is_complete = true;
    reader->token = next;
    return true;
}

static bool read_token(Reader *reader)
{
    switch (reader->token.kind) {
    case TS_TOKEN_NUMBER:
        return add_cell(reader);
    case TS_TOKEN_ONES:
        return add_ones(reader);
    case TS_TOKEN_SEMICOLON:
    case TS_TOKEN_COMMA:
        if (reader->token.kind == TS_TOKEN_SEMICOLON && !reader->style.is_sheet)
            return end_row(reader);
        reader->commas++;
        return true;
    case TS_TOKEN_NEWLINE:
        return (reader->style.bracketed_rows && reader->depth > 0) || end_row(reader);
    case TS_TOKEN_OPEN:
        reader->depth++;
        return reader->column > 0 ? refuse(reader, "has a bracket among its cells")
                                  : end_row(reader);
    case TS_TOKEN_CLOSE:
        if (--reader->depth >= 0)
            return end_row(reader);
        return reader->column > 0 ? refuse(reader, "closes a bracket that is not open")
                                  : refuse_outside_rows(reader, "closes no bracket");
    case TS_TOKEN_SIZE:
        return ++reader->sizes == 1 || refuse_outside_rows(reader, "is a second size");
    case TS_TOKEN_ARRAY:
        return after(reader, reader->token).kind != TS_TOKEN_NUMBER || refuse_token(reader);
    default:
        return refuse_token(reader);
    }
}

static bool read_rows(Reader *reader)
{
    while (reader->token.kind != TS_TOKEN_END) {
        bool scales = reader->token.kind == TS_TOKEN_TIMES || reader->token.kind == TS_TOKEN_OVER;
        if (!(scales ? read_scale(reader) : read_token(reader)))
            return false;
        if (!scales)
            reader->token = after(reader, reader->token);
    }
    if (!end_row(reader))
        return false;
    if (reader->count == 0)
        return ts_fail(reader->error, "the kernel is empty; type rows of numbers, such as 1 2 1");
    return reader->depth == 0 ||
           ts_fail(reader->error, "the kernel ends with a bracket still open");
}

/* Whether more room parts the groups than any two cells within one. */
static bool is_in_groups(const Reader *reader, int side)
{
    int least_between = UCHAR_MAX, most_within = 0;
    for (int cell = 1; cell < reader->count; cell++) {
        if (cell % side == 0)
            least_between = ts_min(least_between, reader->gaps[cell]);
        else
            most_within = ts_max(most_within, reader->gaps[cell]);
    }
    return least_between > most_within;
}

/* Cuts a list into rows, by its stated size or by its n groups of n cells. */
static bool settle_shape(Reader *reader, bool *is_cut)
{
    TsKernel *kernel = reader->kernel;
    const TsKernelStyle *style = &reader->style;
    int side = (int)lround(sqrt(reader->count));
    bool is_square_list = kernel->height == 1 && side > 1 && side * side == reader->count;
    *is_cut = style->has_size || (is_square_list && is_in_groups(reader, side));
    if (*is_cut) {
        kernel->width = style->has_size ? style->width : side;
        kernel->height = style->has_size ? style->height : side;
    } else if (is_square_list) {
        kernel->square_side = side;
    }
    if (kernel->width * kernel->height != reader->count)
        return ts_fail(reader->error, "the kernel's size is %d×%d, but its cells number %d",
                       kernel->width, kernel->height, reader->count);
    if (kernel->width > TS_MAX_DENSE_SIDE) {
        kernel->height = 0;
        return refuse_long_row(reader);
    }
    return !(style->maybe_decimals && kernel->width % 2 == 0) ||
           ts_fail(reader->error, "kernel row 1 is ambiguous: its commas could part cells or mark "
                                  "decimals; put a space after each, or use decimal points");
}

static bool apply_scale(const Reader *reader)
{
    TsKernel *kernel = reader->kernel;
    if (reader->is_repeated && kernel->height == 1 && !reader->style.is_array)
        return ts_fail(reader->error, "the kernel's * is ambiguous: Python repeats a list, and "
                                      "others scale it; write out the cells");
    kernel->rounding *= fabs(reader->scale);
    for (int cell = 0; cell < reader->count; cell++) {
        kernel->cells[cell] *= reader->scale;
        if (!(fabs(kernel->cells[cell]) <= TS_MAX_CELL))
            return ts_fail(reader->error, "the kernel's factor is too large: the limit is 1e30");
    }
    return true;
}

static bool read_kernel(const char *text, TsKernelStyle style, TsKernel *kernel, bool *is_cut,
                        TsError *error)
{
    kernel->width = kernel->height = kernel->square_side = 0;
    kernel->rounding = 0;
    Reader reader = {style, {.end = text}, kernel, error, .scale = 1};
    reader.token = after(&reader, reader.token);
    read_head(&reader);
    return read_rows(&reader) && settle_shape(&reader, is_cut) && apply_scale(&reader);
}

bool ts_kernel_parse(const char *text, TsKernel *kernel, TsError *error)
{
    if (strnlen(text, TS_MAX_KERNEL_BYTES + 1) > TS_MAX_KERNEL_BYTES)
        return ts_fail(error, "the kernel's text is longer than 1 MB");
    TsKernelStyle style = ts_kernel_style(text);
    if (style.has_size && (ts_min(style.width, style.height) < 1 ||
                           ts_max(style.width, style.height) > TS_MAX_DENSE_SIDE))
        return ts_fail(error, "the kernel's size is %d×%d: its sides must be from 1 to 63",
                       style.width, style.height);
    bool is_cut;
    if (read_kernel(text, style, kernel, &is_cut, error))
        return true;
    /* In 0,1,0 1,-4,1 0,1,0 the blanks part rows, so the commas are no decimal marks after all. */
    bool may_be_rows = style.decimal_commas && !style.is_sheet;
    style.decimal_commas = false;
    return may_be_rows &&
           read_kernel(text, style, kernel, &is_cut, style.has_size ? error : NULL) && is_cut;
}

double ts_kernel_own_divisor(const TsKernel *kernel)
{
    double sum = 0, size = 0;
    for (int cell = 0; cell < kernel->width * kernel->height; cell++) {
        sum += kernel->cells[cell];
        size += fabs(kernel->cells[cell]);
    }
    bool is_rounding = fabs(sum) < 1e-3 * size && fabs(sum) <= kernel->rounding * (1 + 1e-9);
    return is_rounding || fabs(sum) < 1e-6 * size || sum == 0 ? 1 : sum;
}
