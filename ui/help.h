/* Opens the installed manual in the user's browser. Neither call talks to GIMP, so a preview may be
 * reading tiles meanwhile. A failure is shown in a message over the parent. */
#pragma once

#include <gtk/gtk.h>

/* At this filter's section. */
void ts_help_open(const char *filter_name, GtkWindow *parent);

/* At the top of a page: "batch" for docs/batch.md. */
void ts_help_open_page(const char *page, GtkWindow *parent);
