/* Things that the user can do with a button or with keys. */
#pragma once

#include "ui/widgets.h"

typedef struct {
    const char *name, *help; /* translated */
    const char *keys;        /* as for gtk_accelerator_parse */
    TsListener run;          /* empty for a button that acts by itself */
} TsAction;

/* Names the button, and lets it and the keys run the action. The tooltip tells of the keys. */
void ts_button_act(GtkWidget *button, GtkWindow *window, TsAction action);

/* Instead of a mnemonic: the filters' controls have used those up. */
void ts_widget_focus_by_keys(GtkWidget *widget, GtkWindow *window, TsAction action);

/* Wherever the focus is. */
void ts_bind_keys(GtkWindow *window, const char *keys, TsListener run);

/* Unless the focus is in a text, which has its own use for them. */
void ts_bind_editing_keys(GtkWindow *window, const char *keys, TsListener run);

/* A button that drops a menu down. */
GtkWidget *ts_menu_button_new(const char *label, GtkWidget *menu);

/* For any signal that returns nothing. */
void ts_connect_listener(void *object, const char *signal, TsListener run);
