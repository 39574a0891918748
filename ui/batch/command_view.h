/* Shows a shell command, with a button that copies it. */
#pragma once

#include "ui/widgets.h"

typedef struct TsCommandView TsCommandView;

TsCommandView *ts_command_view_new(GtkWindow *window);

/* Destroying the widget frees the view. */
GtkWidget *ts_command_view_widget(const TsCommandView *view);

/* NULL if there is none. */
void ts_command_view_show(TsCommandView *view, const char *command);
