#include "recipes/refusal.h"

#include <string.h>

G_GNUC_PRINTF(1, 0) static char *valid_text(const char *format, va_list arguments)
{
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    return g_utf8_make_valid(bytes, -1);
}

bool ts_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = valid_text(format, arguments);
    va_end(arguments);
    g_set_error_literal(error, g_quark_from_static_string("tessera-batch"), 0, text);
    return false;
}

bool ts_refuse_within(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *place = valid_text(format, arguments);
    va_end(arguments);
    g_prefix_error(error, "%s: ", place);
    return false;
}

TsExcerpt ts_excerpt(const char *text)
{
    TsExcerpt excerpt;
    if (g_strlcpy(excerpt.text, text, sizeof excerpt.text) < sizeof excerpt.text)
        return excerpt;
    char *cut = g_utf8_find_prev_char(excerpt.text, excerpt.text + sizeof excerpt - strlen("…"));
    g_strlcpy(cut ? cut : excerpt.text, "…", sizeof "…");
    return excerpt;
}

void ts_list_append(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}
