/* The list of what cannot be carried over, which becomes a file's one warning. */
#pragma once

#include <glib.h>

/* The words may come from a file: they are kept to one short line of valid UTF-8. */
void ts_lose(GString *losses, const char *format, ...) G_GNUC_PRINTF(2, 3);
