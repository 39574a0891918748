#include "batch/contents/losses.h"

enum { LONGEST_LOSS = 160, LONGEST_LIST = 1000 };

void ts_lose(GString *losses, const char *format, ...)
{
    char words[LONGEST_LOSS];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    for (char *letter = words; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    if (losses->len < LONGEST_LIST)
        g_string_append_printf(losses, "%s%s", losses->len ? "; " : "", valid);
    else if (!g_str_has_suffix(losses->str, "; and more"))
        g_string_append(losses, "; and more");
}
