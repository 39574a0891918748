#include "ui/chooser.h"

#include "gegl/translation.h"

static const struct {
    const char *label, *help;
} families[] = {
    [TS_FAMILY_SMOOTHING] = {N_("_Smoothing"), N_("Blur, or remove noise and dust")},
    [TS_FAMILY_GRADIENT] = {N_("_Gradient"), N_("Find edges and slopes")},
    [TS_FAMILY_DETAIL] = {N_("_Detail"), N_("Sharpen, separate detail, or apply a kernel")},
};

enum { FAMILY_COUNT = G_N_ELEMENTS(families) };

struct TsChooser {
    const TsSettings *settings;
    int count, current;
    int latest[FAMILY_COUNT]; /* the filter to which each family returns; -1 if it has none */
    GtkWidget *widget, *buttons[FAMILY_COUNT];
    GtkComboBoxText *combo; /* its ids are the filters' names */
    TsListener changed;
    bool is_being_set;
};

static void list_family(const TsChooser *chooser, TsFamily family)
{
    gtk_combo_box_text_remove_all(chooser->combo);
    for (int index = 0; index < chooser->count; index++) {
        const TsFilter *filter = chooser->settings[index].filter;
        if (filter->family == family)
            gtk_combo_box_text_append(chooser->combo, filter->name, _(filter->label));
    }
}

/* In GIMP's dark theme, a pressed button is barely darker than its neighbours. */
static void press_family(const TsChooser *chooser, int chosen)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(chooser->buttons[chosen]), TRUE);
    for (int family = 0; family < FAMILY_COUNT; family++)
        gimp_label_set_attributes(GTK_LABEL(gtk_bin_get_child(GTK_BIN(chooser->buttons[family]))),
                                  PANGO_ATTR_WEIGHT,
                                  family == chosen ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, -1);
}

void ts_chooser_set(TsChooser *chooser, int index)
{
    TsFamily family = chooser->settings[index].filter->family;
    chooser->is_being_set = true;
    if (chooser->current < 0 || chooser->settings[chooser->current].filter->family != family)
        list_family(chooser, family);
    chooser->current = chooser->latest[family] = index;
    press_family(chooser, family);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(chooser->combo),
                                chooser->settings[index].filter->name);
    chooser->is_being_set = false;
}

static void choose(TsChooser *chooser, int index)
{
    ts_chooser_set(chooser, index);
    ts_notify(&chooser->changed);
}

static void choose_family(GtkWidget *button, TsChooser *chooser)
{
    if (chooser->is_being_set || !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
        return;
    for (int family = 0; family < FAMILY_COUNT; family++)
        if (chooser->buttons[family] == button)
            choose(chooser, chooser->latest[family]);
}

static void choose_filter(TsChooser *chooser)
{
    const char *name = gtk_combo_box_get_active_id(GTK_COMBO_BOX(chooser->combo));
    if (!chooser->is_being_set && name)
        choose(chooser, ts_chooser_find(chooser, name));
}

static int first_of_family(const TsChooser *chooser, TsFamily family)
{
    for (int index = 0; index < chooser->count; index++)
        if (chooser->settings[index].filter->family == family)
            return index;
    return -1;
}

static GtkWidget *family_buttons_new(TsChooser *chooser)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(row), GTK_STYLE_CLASS_LINKED);
    for (int family = 0; family < FAMILY_COUNT; family++) {
        GtkWidget *button = gtk_radio_button_new_with_mnemonic_from_widget(
            GTK_RADIO_BUTTON(chooser->buttons[0]), _(families[family].label));
        chooser->buttons[family] = button;
        chooser->latest[family] = first_of_family(chooser, family);
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
        gtk_widget_set_sensitive(button, chooser->latest[family] >= 0);
        gimp_help_set_help_data(button, _(families[family].help), NULL);
        g_signal_connect(button, "toggled", G_CALLBACK(choose_family), chooser);
        ts_box_add(row, button);
    }
    return row;
}

TsChooser *ts_chooser_new(const TsSettings *settings, int count, int first, GtkSizeGroup *labels,
                          TsListener changed)
{
    TsChooser *chooser = g_new(TsChooser, 1);
    *chooser = (TsChooser){.settings = settings, .count = count, .current = -1, .changed = changed};
    chooser->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    g_object_set_data_full(G_OBJECT(chooser->widget), "tessera-chooser", chooser, g_free);

    GtkWidget *combo = gtk_combo_box_text_new();
    chooser->combo = GTK_COMBO_BOX_TEXT(combo);
    ts_widget_describe(combo, _("_Filter"), _("The filter that makes the new layer"));
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(choose_filter), chooser);

    ts_box_add(chooser->widget, family_buttons_new(chooser));
    ts_box_add(chooser->widget, ts_labelled_row_new(_("_Filter"), combo, labels));
    ts_chooser_set(chooser, first);
    return chooser;
}

GtkWidget *ts_chooser_widget(const TsChooser *chooser)
{
    return chooser->widget;
}

int ts_chooser_get(const TsChooser *chooser)
{
    return chooser->current;
}

int ts_chooser_find(const TsChooser *chooser, const char *name)
{
    for (int index = 0; index < chooser->count; index++)
        if (g_str_equal(chooser->settings[index].filter->name, name))
            return index;
    return -1;
}
