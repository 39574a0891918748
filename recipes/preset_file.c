#include "recipes/preset_file.h"

#include <string.h>

#include "recipes/words.h"

#define INDENT "    "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define HEADING "# Tessera's presets. Each is a name, a colon and a recipe; indented lines go on.\n"

enum { SHOWN_LETTERS = 40 };

char *ts_preset_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *apart = g_utf8_normalize(valid, -1, G_NORMALIZE_NFD);
    g_autofree char *folded = g_utf8_casefold(apart, -1);
    GString *key = g_string_new(NULL);
    for (const char *at = folded, *next; *(next = ts_skip_blanks(at)); at = next + 1) {
        if (next != at && key->len)
            g_string_append_c(key, ' ');
        g_string_append_c(key, *next);
    }
    return g_string_free(key, FALSE);
}

const TsEntry *ts_preset_file_find(const TsPresetFile *file, const char *name)
{
    g_autofree char *key = ts_preset_key(name);
    return g_hash_table_lookup(file->by_key, key);
}

void ts_preset_file_locate(const TsPresetFile *file, const TsEntry *entry, GError **error)
{
    ts_refuse_within(error, "%s, line %d", file->path, entry->line);
}

static bool has_name(const TsEntry *entry)
{
    return entry->name_end > entry->start;
}

static const char *keep(TsPresetFile *file, const char *bytes, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, length);
    return g_string_chunk_insert(file->texts, g_strstrip(valid));
}

/* Takes the name that a line starts with, up to its colon; or NULL. An indented line may be a
 * recipe's, with a colon in a value or a comment. */
static const char *take_name(TsReader *reader, bool is_indented)
{
    TsReader quoted = *reader;
    const char *name = ts_reader_is_at_quote(&quoted) ? ts_reader_take_quoted(&quoted) : NULL;
    if (name && ts_reader_peek(&quoted) == ':') {
        *reader = quoted;
        return name;
    }
    name = ts_reader_take_until(reader, is_indented ? ":=|" : ":");
    bool is_comment = *name == '#' || (is_indented && strstr(name, " #"));
    return *reader->at == ':' && *name && *name != '|' && !is_comment ? name : NULL;
}

/* The quote that is open at the end of a recipe's line, given the one at its start; or 0. */
static char quote_after(const char *line, char quote)
{
    g_autofree char *text = quote ? g_strdup_printf("=%c%s", quote, line) : g_strdup(line);
    g_autoptr(GStringChunk) scraps = g_string_chunk_new(64);
    for (TsReader reader = {text, scraps}; ts_reader_peek(&reader);) {
        ts_reader_take_word(&reader, "=");
        if (*reader.at != '=')
            continue;
        quote = *++reader.at;
        if (!ts_reader_is_at_quote(&reader))
            ts_reader_take_until(&reader, TS_BLANKS "|");
        else if (!ts_reader_take_quoted(&reader))
            return quote;
    }
    return 0;
}

static bool is_unfinished(const TsPresetFile *file, const TsEntry *entry)
{
    const char *first = file->bytes->str + entry->start, *last = file->bytes->str + entry->end - 1;
    while (last > first && g_ascii_isspace(*last))
        last--;
    return entry->open_quote || *last == '|';
}

/* `place` has the line's number and its bytes. A name at the margin always starts an entry, so that
 * a quote that never closes costs only its own. */
static void read_line(TsPresetFile *file, const char *line, TsEntry place)
{
    TsReader reader = {ts_skip_blanks(line), file->texts};
    bool is_indented = reader.at != line, is_comment = *reader.at == '#';
    if (!*reader.at || (is_comment && !is_indented))
        return;
    TsEntry *last = file->entries->len ? file->entries->pdata[file->entries->len - 1] : NULL;
    place.name = last && last->open_quote && is_indented ? NULL : take_name(&reader, is_indented);
    if (!place.name && last && (is_indented || *line == '|' || is_unfinished(file, last))) {
        last->end = place.end;
        last->open_quote = quote_after(line, last->open_quote);
    } else if (!is_comment) {
        place.name_end = place.start + (place.name ? (gsize)(reader.at - line) : 0);
        place.open_quote = quote_after(place.name ? reader.at + 1 : "", 0);
        g_ptr_array_add(file->entries, g_memdup2(&place, sizeof place));
    }
}

static gsize next_line(const GString *bytes, gsize at)
{
    while (at < bytes->len && bytes->str[at] != '\n' && bytes->str[at] != '\r')
        at++;
    return MIN(at + (bytes->str[at] == '\r' && bytes->str[at + 1] == '\n' ? 2 : 1), bytes->len);
}

/* A crash may leave zeros in a file, and they must not hide the rest of their line. */
static char *line_at(const char *bytes, gsize length)
{
    char *line = g_malloc0(length + 1);
    for (gsize at = 0; at < length; at++)
        line[at] = (char)(bytes[at] ? bytes[at] : '?');
    return line;
}

static void read_lines(TsPresetFile *file)
{
    const GString *bytes = file->bytes;
    TsEntry place = {.end = g_str_has_prefix(bytes->str, BYTE_ORDER_MARK) ? 3 : 0};
    while (place.end < bytes->len) {
        place.line++;
        place.start = place.end;
        place.end = next_line(bytes, place.start);
        g_autofree char *line = line_at(bytes->str + place.start, place.end - place.start);
        read_line(file, line, place);
    }
}

static GString *with_plain_line_ends(const char *text)
{
    GString *plain = g_string_new(text);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_strdelimit(plain->str, "\r", '\n');
    return plain;
}

static void fill_in(TsPresetFile *file, TsEntry *entry)
{
    const char *bytes = file->bytes->str;
    gsize after_name = entry->name_end + has_name(entry);
    g_autoptr(GString) recipe =
        with_plain_line_ends(keep(file, bytes + after_name, (gssize)(entry->end - after_name)));
    g_string_replace(recipe, "\n" INDENT, "\n", 0);
    entry->recipe = keep(file, recipe->str, -1);
    if (!g_utf8_validate_len(bytes + entry->start, entry->end - entry->start, NULL))
        entry->flaw = "it is not text in UTF-8; save the file in that encoding";
    else if (!entry->name)
        entry->flaw = "write a name, a colon and a recipe, and indent a line that goes on";
    char *start =
        g_strdelimit(g_utf8_strncpy(recipe->str, entry->recipe, SHOWN_LETTERS), "\n", ' ');
    entry->name = keep(file, entry->name ? entry->name : start, -1);
}

/* Nobody can tell which of two different recipes a name means. */
static void note_twins(TsPresetFile *file, TsEntry *first, TsEntry *second)
{
    g_autofree char *flaw = g_strdup_printf(
        "lines %d and %d have the same name; rename or delete one", first->line, second->line);
    second->flaw = keep(file, flaw, -1);
    if (!g_str_equal(first->recipe, second->recipe))
        first->flaw = second->flaw;
}

static void enter(TsPresetFile *file, TsEntry *entry)
{
    g_autofree char *key = ts_preset_key(entry->name);
    TsEntry *first = g_hash_table_lookup(file->by_key, key);
    if (!first || (has_name(entry) && !has_name(first)))
        g_hash_table_replace(file->by_key, g_steal_pointer(&key), entry);
    else if (has_name(entry))
        note_twins(file, first, entry);
}

TsPresetFile *ts_preset_file_new(const char *path, GString *bytes)
{
    TsPresetFile *file = g_new0(TsPresetFile, 1);
    file->path = g_strdup(path);
    file->bytes = bytes;
    file->entries = g_ptr_array_new_with_free_func(g_free);
    file->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file->texts = g_string_chunk_new(1024);
    read_lines(file);
    for (guint index = 0; index < file->entries->len; index++) {
        fill_in(file, file->entries->pdata[index]);
        enter(file, file->entries->pdata[index]);
    }
    return file;
}

void ts_preset_file_free(TsPresetFile *file)
{
    g_free(file->path);
    g_string_free(file->bytes, TRUE);
    g_free(file->trouble);
    g_ptr_array_unref(file->entries);
    g_hash_table_unref(file->by_key);
    g_string_chunk_free(file->texts);
    g_free(file);
}

/* The text's lines get the ends that the file has. */
static TsPresetFile *spliced(const TsPresetFile *file, gsize start, gsize end, GString *text)
{
    if (strstr(file->bytes->str, "\r\n"))
        g_string_replace(text, "\n", "\r\n", 0);
    GString *bytes = g_string_new_len(file->bytes->str, (gssize)start);
    g_string_append(bytes, text->str);
    g_string_append_len(bytes, file->bytes->str + end, (gssize)(file->bytes->len - end));
    return ts_preset_file_new(file->path, bytes);
}

static void append_name(GString *text, const char *name)
{
    ts_append_text(text, name, ":#|");
}

TsPresetFile *ts_preset_file_with(const TsPresetFile *file, const char *name, const char *recipe)
{
    const TsEntry *old = ts_preset_file_find(file, name);
    gsize size = file->bytes->len;
    g_autoptr(GString) text = g_string_new(size ? NULL : HEADING);
    if (!old && size && file->bytes->str[size - 1] != '\n')
        g_string_append_c(text, '\n');
    append_name(text, name);
    g_autoptr(GString) indented = with_plain_line_ends(recipe);
    g_string_replace(indented, "\n", "\n" INDENT, 0);
    g_string_append_printf(text, ": %s\n", g_strstrip(indented->str));
    return old ? spliced(file, old->start, old->end, text) : spliced(file, size, size, text);
}

TsPresetFile *ts_preset_file_without(const TsPresetFile *file, const TsEntry *entry)
{
    g_autoptr(GString) nothing = g_string_new(NULL);
    return spliced(file, entry->start, entry->end, nothing);
}

TsPresetFile *ts_preset_file_renamed(const TsPresetFile *file, const TsEntry *entry,
                                     const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_name(text, name);
    if (!has_name(entry))
        g_string_append(text, ": ");
    return spliced(file, entry->start, entry->name_end, text);
}
