#include "ui/destination.h"

#include "gegl/translation.h"
#include "ui/actions.h"

enum { MARKUP, WORKS, VALUE, COLUMNS };

struct TsDestination {
    TsTarget target;
    GtkWindow *window;
    GtkWidget *widget;
    GtkComboBox *source, *result;
    TsListener changed;
};

static int value_at(GtkComboBox *combo, GtkTreeIter *row)
{
    int value;
    gtk_tree_model_get(gtk_combo_box_get_model(combo), row, VALUE, &value, -1);
    return value;
}

static int chosen(GtkComboBox *combo)
{
    GtkTreeIter row;
    return gtk_combo_box_get_active_iter(combo, &row) ? value_at(combo, &row) : 0;
}

TsTask ts_destination_task(const TsDestination *destination, const TsSettings *steps, int count)
{
    return (TsTask){steps, count, chosen(destination->source), chosen(destination->result)};
}

static const char *label_of(const TsDestination *destination, GtkComboBox *combo, int value)
{
    if (combo == destination->result)
        return _(ts_result_param.choices[value].label);
    bool is_mask = value == TS_SOURCE_DRAWABLE && !destination->target.is_layer;
    return is_mask ? _("Selected mask or channel") : _(ts_source_param.choices[value].label);
}

static void review_row(const TsDestination *destination, GtkComboBox *combo, GtkTreeIter *row,
                       TsTask task)
{
    int value = value_at(combo, row);
    if (combo == destination->source)
        task.source = value;
    else
        task.result = value;
    TsError error;
    bool works = task.count == 0 || ts_task_check(&task, &destination->target, &error);
    const char *label = label_of(destination, combo, value);
    /* The closed box has no room for a reason. */
    g_autofree char *markup =
        works || value == chosen(combo)
            ? g_markup_escape_text(label, -1)
            : g_markup_printf_escaped("%s   <i>%s</i>", label, _(error.message));
    gtk_list_store_set(GTK_LIST_STORE(gtk_combo_box_get_model(combo)), row, MARKUP, markup, WORKS,
                       works, -1);
}

void ts_destination_review(const TsDestination *destination, const TsSettings *steps, int count)
{
    TsTask task = ts_destination_task(destination, steps, count);
    GtkComboBox *combos[] = {destination->source, destination->result};
    GtkTreeIter row;
    for (size_t combo = 0; combo < G_N_ELEMENTS(combos); combo++)
        for (int index = 0; gtk_tree_model_iter_nth_child(gtk_combo_box_get_model(combos[combo]),
                                                          &row, NULL, index);
             index++)
            review_row(destination, combos[combo], &row, task);
}

static GtkComboBox *add_combo(TsDestination *destination, const TsParam *param, const char *keys,
                              int first, int active)
{
    g_autoptr(GtkListStore) store =
        gtk_list_store_new(COLUMNS, G_TYPE_STRING, G_TYPE_BOOLEAN, G_TYPE_INT);
    GtkComboBox *combo =
        g_object_new(GTK_TYPE_COMBO_BOX, "model", store, "popup-fixed-width", FALSE, NULL);
    GtkCellRenderer *cell =
        g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(combo), cell, TRUE);
    gtk_cell_layout_set_attributes(GTK_CELL_LAYOUT(combo), cell, "markup", MARKUP, "sensitive",
                                   WORKS, NULL);
    for (int value = 0; param->choices[value].key; value++) {
        GtkTreeIter row;
        gtk_list_store_insert_with_values(store, &row, value == first ? 0 : -1, VALUE, value, -1);
        if (value == active)
            gtk_combo_box_set_active_iter(combo, &row);
    }
    ts_widget_focus_by_keys(GTK_WIDGET(combo), destination->window,
                            (TsAction){_(param->label), _(param->help), keys});
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(ts_notify), &destination->changed);

    g_autoptr(GtkSizeGroup) alone = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    ts_box_add(destination->widget, ts_labelled_row_new(_(param->label), GTK_WIDGET(combo), alone));
    return combo;
}

TsDestination *ts_destination_new(GtkWindow *window, TsTarget target, TsSource source,
                                  TsResult result, TsListener changed)
{
    TsDestination *destination = g_new(TsDestination, 1);
    *destination = (TsDestination){target, window, .changed = changed};
    destination->widget =
        g_object_new(GTK_TYPE_BOX, "spacing", 2 * TS_SPACING, "homogeneous", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(destination->widget), "tessera-destination", destination,
                           g_free);
    destination->source =
        add_combo(destination, &ts_source_param, "<Primary>i", TS_SOURCE_DRAWABLE, source);
    destination->result = add_combo(destination, &ts_result_param, "<Primary>r",
                                    target.is_layer ? TS_RESULT_LAYER : TS_RESULT_IN_PLACE, result);
    return destination;
}

GtkWidget *ts_destination_widget(const TsDestination *destination)
{
    return destination->widget;
}
