#include "filters/kernel_tokens.h"

#include <string.h>

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LETTERS CAPITALS "abcdefghijklmnopqrstuvwxyz_"

/* In a pattern, a space stands for any blanks, `@` for a word, `#` for a number and `:#` for one
 * that divides it; `W`, `H` and `S` for a width, a height and a square's side. */
typedef struct {
    const char *pattern;
    TsTokenKind kind;
} Spelling;

static const Spelling marks[] = {
    {"[", TS_TOKEN_OPEN},
    {"{", TS_TOKEN_OPEN},
    {"(", TS_TOKEN_OPEN},
    {"]", TS_TOKEN_CLOSE},
    {"}", TS_TOKEN_CLOSE},
    {")", TS_TOKEN_CLOSE},
    {"\\begin{array}{@}", TS_TOKEN_OPEN},
    {"\\begin{@}", TS_TOKEN_OPEN},
    {"\\end{@}", TS_TOKEN_CLOSE},
    {",", TS_TOKEN_COMMA},
    {"&", TS_TOKEN_COMMA},
    {";", TS_TOKEN_SEMICOLON},
    {"\\\\", TS_TOKEN_SEMICOLON},
    {"\n", TS_TOKEN_NEWLINE},
    {"\r", TS_TOKEN_NEWLINE},
    {"*", TS_TOKEN_TIMES},
    {".*", TS_TOKEN_TIMES},
    {"×", TS_TOKEN_TIMES},
    {"·", TS_TOKEN_TIMES},
    {"\\times", TS_TOKEN_TIMES},
    {"\\cdot", TS_TOKEN_TIMES},
    {"/", TS_TOKEN_OVER},
    {"./", TS_TOKEN_OVER},
    {"÷", TS_TOKEN_OVER},
    {0},
};

/* Each may follow a module's name, such as `np.` or `cv::`. The first that fits counts. */
static const Spelling phrases[] = {
    {"W x H :", TS_TOKEN_SIZE},
    {"W × H :", TS_TOKEN_SIZE},
    {"S:", TS_TOKEN_SIZE},
    {"Mat_<@ @> ( H , W ) <<", TS_TOKEN_SIZE},
    {".reshape( H , W )", TS_TOKEN_SIZE},
    {".reshape(( H , W ))", TS_TOKEN_SIZE},
    {"ones( H , W )", TS_TOKEN_ONES},
    {"ones(( H , W ))", TS_TOKEN_ONES},
    {"ones(( H , W ) , @)", TS_TOKEN_ONES},
    {"\\frac{#}{:#}", TS_TOKEN_NUMBER},
    {"-\\frac{#}{:#}", TS_TOKEN_NUMBER},
    {"float64(#)", TS_TOKEN_NUMBER},
    {"float32(#)", TS_TOKEN_NUMBER},
    {"int64(#)", TS_TOKEN_NUMBER},
    {"dtype = @", TS_TOKEN_ARRAY},
    {".astype(@)", TS_TOKEN_ARRAY},
    {"new @ [,]", TS_TOKEN_ARRAY},
    {"new @ [] []", TS_TOKEN_ARRAY},
    {"new @ []", TS_TOKEN_ARRAY},
    {0},
};

/* Functions that make an array of their argument, and types, which may end in their bits. */
static const char *const array_words[] = {"array",  "asarray",  "matrix", "tensor",
                                          "Tensor", "constant", "float",  "double",
                                          "int",    "uint",     NULL};

static const char *const quotation_marks[] = {"\"", "'", "“", "”", "‘", "’", "`", NULL};
/* Markdown's tables, and what LaTeX puts around a formula. */
static const char *const ornaments[] = {"|", "$", "\\[", "\\]", "\\,", "\\left", "\\right", NULL};

/* Comments, and Markdown's lines around code and under a table's head. */
static const char *const line_enders[] = {"//", "```", "|--", "| --", "|:-", "| :-", NULL};

/* strspn, but short, so that no text takes quadratic time. */
static const char *after_any_of(const char *at, const char *characters)
{
    enum { LONGEST = 200 };
    for (int length = 0; length < LONGEST && *at && strchr(characters, *at); length++)
        at++;
    return at;
}

static bool read_side(const char **at, int *side)
{
    const char *start = *at;
    for (*side = 0; ts_is_digit(**at) && *at < start + 6; ++*at)
        *side = 10 * *side + (**at - '0');
    return *at > start;
}

static bool match_part(const char **pattern, const char **at, TsToken *token)
{
    char part = *(*pattern)++;
    TsNumber denominator;
    if (part == ' ' || part == '@') {
        *at = part == ' ' ? ts_after_blanks(*at) : after_any_of(*at, LETTERS DIGITS "=.*'\"");
        return true;
    }
    if (part == ':' && **pattern == '#') {
        ++*pattern;
        if (!ts_read_number(at, '.', &denominator))
            return false;
        token->number = (TsNumber){token->number.value / denominator.value};
        return true;
    }
    if (part == '#')
        return ts_read_number(at, '.', &token->number);
    if (part == 'W' || part == 'H' || part == 'S') {
        bool found = read_side(at, part == 'H' ? &token->height : &token->width);
        token->height = part == 'S' ? token->width : token->height;
        return found;
    }
    return *(*at)++ == part;
}

static bool match(const Spelling *spellings, const char *text, TsToken *token)
{
    for (const Spelling *spelling = spellings; spelling->pattern; spelling++) {
        const char *pattern = spelling->pattern, *at = text;
        bool fits = true;
        while (fits && *pattern)
            fits = match_part(&pattern, &at, token);
        if (fits) {
            token->kind = spelling->kind;
            token->number.value *= *spelling->pattern == '-' ? -1 : 1;
            token->end = at;
            return true;
        }
    }
    return false;
}

/* A spreadsheet's #N/A or #REF! is a cell, and so is the 25 % of some languages. */
static const char *after_comment(const char *at)
{
    const char *shout = after_any_of(at + (*at == '#'), CAPITALS), *mark = at;
    bool to_line_end = (*at == '#' && (shout == at + 1 || !*shout || !strchr("!?/", *shout))) ||
                       ts_skip_one_of(&mark, line_enders) ||
                       (*at == '%' && strspn(ts_after_blanks(at + 1), LETTERS "%") > 0);
    if (to_line_end)
        return at + strcspn(at, "\r\n");
    const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : at;
}

static bool ends_word(const char *at)
{
    TsToken mark = {0};
    return !*at || ts_after_blanks(at) > at || after_comment(at) > at || match(marks, at, &mark) ||
           ts_skip_one_of(&at, quotation_marks) || ts_skip_one_of(&at, ornaments);
}

static bool read_bare_number(char decimal_mark, TsToken *token)
{
    token->kind = TS_TOKEN_NUMBER;
    return ts_read_number(&token->end, decimal_mark, &token->number) && ends_word(token->end);
}

/* As a CSV file has a cell with a decimal comma. */
static bool read_quoted_number(const char *at, TsToken *token)
{
    *token = (TsToken){TS_TOKEN_NUMBER, at, at + 1};
    return *at == '"' && ts_read_number(&token->end, ',', &token->number) &&
           ts_skip_one_of(&token->end, (const char *const[]){"\"", NULL});
}

static const char *after_module(const char *at)
{
    const char *end = after_any_of(at, LETTERS);
    bool has_module = end > at && ts_skip_one_of(&end, (const char *const[]){".", "::", NULL});
    return has_module ? end : at;
}

static bool read_name(TsToken *token)
{
    const char *declaration = after_any_of(token->start, LETTERS DIGITS " \t[]*<>:,");
    const char *label = after_any_of(token->start, LETTERS DIGITS " ");
    bool is_label = label[0] == ':' && label[1] != ':';
    if (after_any_of(token->start, LETTERS) == token->start || (*declaration != '=' && !is_label))
        return false;
    token->kind = TS_TOKEN_NAME;
    token->end = (*declaration == '=' ? declaration : label) + 1;
    return true;
}

static bool read_array_word(const char *at, TsToken *token)
{
    if (!ts_skip_one_of(&at, array_words))
        return false;
    at = after_any_of(at, DIGITS);
    if (!ends_word(at))
        return false;
    token->kind = TS_TOKEN_ARRAY;
    token->end = at;
    return true;
}

TsToken ts_next_token(const char *text, char decimal_mark)
{
    TsToken token;
    const char *before;
    do {
        before = text;
        text = after_comment(ts_after_blanks(text));
        if (read_quoted_number(text, &token))
            return token;
        if (!ts_skip_one_of(&text, quotation_marks))
            ts_skip_one_of(&text, ornaments);
    } while (text != before);
    token = (TsToken){TS_TOKEN_END, text, text};
    if (!*text || match(marks, text, &token))
        return token;
    const char *word = after_module(text);
    if (match(phrases, word, &token) || read_name(&token) || read_array_word(word, &token) ||
        read_bare_number(decimal_mark, &token))
        return token;
    token.kind = TS_TOKEN_OTHER;
    while (token.end == text || !ends_word(token.end))
        token.end++;
    return token;
}

bool ts_token_has(TsToken token, char c)
{
    return memchr(token.start, c, (size_t)(token.end - token.start)) != NULL;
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
