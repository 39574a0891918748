#include "recipes/words.h"

#include <string.h>

enum { ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };

typedef struct {
    const char *open, *close;
} Quotes;

/* Word processors make the last three. */
static const Quotes all_quotes[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}};

static bool is_at_blank(const char *text)
{
    gunichar letter = g_utf8_get_char_validated(text, -1);
    return letter == ZERO_WIDTH_SPACE || letter == BYTE_ORDER_MARK ||
           (g_unichar_validate(letter) && g_unichar_isspace(letter));
}

const char *ts_skip_blanks(const char *text)
{
    while (is_at_blank(text))
        text = g_utf8_next_char(text);
    return text;
}

char ts_reader_peek(TsReader *reader)
{
    while (*(reader->at = ts_skip_blanks(reader->at)) == '#')
        reader->at += strcspn(reader->at, "\r\n");
    return *reader->at;
}

static const char *take(TsReader *reader, size_t length)
{
    reader->at += length;
    return g_string_chunk_insert_len(reader->texts, reader->at - length, (gssize)length);
}

const char *ts_reader_take_word(TsReader *reader, const char *stops)
{
    const char *end = reader->at;
    while (*end && !strchr(stops, *end) && !is_at_blank(end))
        end++;
    return take(reader, (size_t)(end - reader->at));
}

const char *ts_reader_take_until(TsReader *reader, const char *stops)
{
    return take(reader, strcspn(reader->at, stops));
}

/* Unlike g_str_has_prefix, it does not measure all the text. */
static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const Quotes *quotes_at(const char *text)
{
    for (size_t index = 0; index < G_N_ELEMENTS(all_quotes); index++)
        if (starts_with(text, all_quotes[index].open))
            return &all_quotes[index];
    return NULL;
}

bool ts_reader_is_at_quote(const TsReader *reader)
{
    return quotes_at(reader->at) != NULL;
}

const char *ts_reader_take_quoted(TsReader *reader)
{
    const Quotes *quotes = quotes_at(reader->at);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = reader->at + strlen(quotes->open); *at; at++) {
        if (starts_with(at, quotes->close)) {
            at += strlen(quotes->close);
            if (!starts_with(at, quotes->close)) {
                reader->at = at;
                return g_string_chunk_insert(reader->texts, text->str);
            }
        }
        g_string_append_c(text, *at);
    }
    return NULL;
}

void ts_append_text(GString *out, const char *text, const char *stops)
{
    if (*text && !quotes_at(text) && !strpbrk(text, stops)) {
        g_string_append(out, text);
        return;
    }
    char quote = strchr(text, '"') && !strchr(text, '\'') ? '\'' : '"';
    g_string_append_c(out, quote);
    for (; *text; text++) {
        if (*text == quote)
            g_string_append_c(out, quote);
        g_string_append_c(out, *text);
    }
    g_string_append_c(out, quote);
}
