/* The small dialogs that save, rename and delete a preset. Each stays open until that has worked,
 * or the user cancels. */
#pragma once

#include "recipes/presets.h"
#include "ui/widgets.h"

/* Returns the name, or NULL. Free it. */
char *ts_ask_to_save_preset(GtkWindow *parent, const char *recipe);

void ts_ask_to_rename_preset(GtkWindow *parent, const TsPreset *preset);
void ts_ask_to_delete_preset(GtkWindow *parent, const TsPreset *preset);
