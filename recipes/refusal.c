#include "recipes/refusal.h"

bool ts_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_set_error_literal(error, g_quark_from_static_string("tessera-batch"), 0, text);
    return false;
}

void ts_list_append(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}
