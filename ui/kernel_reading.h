/* Tells how a typed kernel was read, and offers the square that a list may have been meant for. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

/* Taking the offer edits `text`. */
GtkWidget *ts_kernel_reading_new(GtkTextBuffer *text);

/* Hides it, unless the settings have a kernel that can be read. */
void ts_kernel_reading_show(GtkWidget *row, const TsSettings *settings);
