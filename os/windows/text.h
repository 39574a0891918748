/* Between UTF-8 and the texts of Windows. Free the results. */
#pragma once

#include <glib.h>
#include <wchar.h>

static inline wchar_t *ts_widened(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

/* NULL for half a pair of surrogates. */
static inline char *ts_narrowed(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

enum { TS_LONGEST_PATH = 1 << 15 };
