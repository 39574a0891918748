/* Small things that the dialog's parts share. */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* How a part tells its owner that something changed. */
typedef struct {
    void (*call)(void *owner);
    void *owner;
} TsListener;

/* Also fits g_signal_connect_swapped. */
void ts_notify(const TsListener *listener);

/* Sets the accessible name, from a label that may have a mnemonic, and the tooltip. */
void ts_widget_describe(GtkWidget *widget, const char *label, const char *help);

/* Plain text that wraps, and so never widens the dialog. */
GtkWidget *ts_wrapping_label_new(const char *text);

/* A label with a mnemonic, then the widget. The labels of one group are equally wide. */
GtkWidget *ts_labelled_row_new(const char *label, GtkWidget *widget, GtkSizeGroup *labels);

/* A GtkComboBoxText that shortens its texts rather than widen the dialog. */
GtkWidget *ts_combo_new(void);

/* An icon and a few lines of plain text, which take no room while there is nothing to say. */
GtkWidget *ts_notice_new(void);
void ts_notice_warn(GtkWidget *notice, const char *text); /* NULL hides it */
void ts_notice_inform(GtkWidget *notice, const char *text);

/* GIMP's sliders, and what Tessera draws, would look the same when they are insensitive. */
void ts_widget_fade_when_insensitive(GtkWidget *widget);

/* Adds a child at its natural size. */
void ts_box_add(GtkWidget *box, GtkWidget *child);

enum { TS_SPACING = 6 };
