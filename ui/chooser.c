#include "ui/chooser.h"

#include "filters/filters.h"
#include "gegl/translation.h"

static const struct {
    const char *label, *help, *most_useful;
} families[] = {
    [TS_FAMILY_SMOOTHING] = {N_("_Smoothing"), N_("Blur, or remove noise and dust"), "gaussian"},
    [TS_FAMILY_GRADIENT] = {N_("_Gradient"), N_("Find edges and slopes"), "gradient"},
    [TS_FAMILY_DETAIL] = {N_("_Detail"), N_("Sharpen, separate detail, or apply a kernel"),
                          "sharpen"},
};

enum { FAMILY_COUNT = G_N_ELEMENTS(families) };

struct TsChooser {
    const TsFilter *current;
    const TsFilter *latest[FAMILY_COUNT]; /* to which each family returns */
    GtkWidget *widget, *buttons[FAMILY_COUNT], *purposes;
    GtkComboBoxText *combo; /* its ids are the filters' names */
    TsListener changed;
    bool is_being_set;
};

/* The most useful first. Free the list. */
static GList *filters_of(TsFamily family)
{
    const TsFilter *first = ts_filter_find(families[family].most_useful);
    GList *list = g_list_append(NULL, (void *)first);
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        if ((*filter)->family == family && *filter != first)
            list = g_list_append(list, (void *)*filter);
    return list;
}

static void list_family(const TsChooser *chooser, TsFamily family)
{
    gtk_combo_box_text_remove_all(chooser->combo);
    g_autoptr(GList) filters = filters_of(family);
    for (const GList *link = filters; link; link = link->next) {
        const TsFilter *filter = link->data;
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

void ts_chooser_set(TsChooser *chooser, const TsFilter *filter)
{
    chooser->is_being_set = true;
    if (!chooser->current || chooser->current->family != filter->family)
        list_family(chooser, filter->family);
    chooser->current = chooser->latest[filter->family] = filter;
    press_family(chooser, filter->family);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(chooser->combo), filter->name);
    gtk_stack_set_visible_child_name(GTK_STACK(chooser->purposes), filter->name);
    chooser->is_being_set = false;
}

static void choose(TsChooser *chooser, const TsFilter *filter)
{
    ts_chooser_set(chooser, filter);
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
        choose(chooser, ts_filter_find(name));
}

static GtkWidget *family_buttons_new(TsChooser *chooser)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(row), GTK_STYLE_CLASS_LINKED);
    for (int family = 0; family < FAMILY_COUNT; family++) {
        GtkWidget *button = gtk_radio_button_new_with_mnemonic_from_widget(
            GTK_RADIO_BUTTON(chooser->buttons[0]), _(families[family].label));
        chooser->buttons[family] = button;
        chooser->latest[family] = ts_filter_find(families[family].most_useful);
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
        /* Room for the bold label, which would otherwise widen the column. */
        gtk_label_set_width_chars(GTK_LABEL(gtk_bin_get_child(GTK_BIN(button))),
                                  (int)g_utf8_strlen(_(families[family].label), -1) + 1);
        gimp_help_set_help_data(button, _(families[family].help), NULL);
        g_signal_connect(button, "toggled", G_CALLBACK(choose_family), chooser);
        ts_box_add(row, button);
    }
    return row;
}

/* A stack is as high as the longest of them, so what is under it stays put. */
static GtkWidget *purposes_new(void)
{
    GtkWidget *stack = gtk_stack_new();
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        GtkWidget *label = ts_wrapping_label_new(_((*filter)->purpose));
        gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
        gtk_stack_add_named(GTK_STACK(stack), label, (*filter)->name);
    }
    gtk_widget_show_all(stack);
    return stack;
}

TsChooser *ts_chooser_new(bool is_fixed, GtkSizeGroup *labels, TsListener changed)
{
    TsChooser *chooser = g_new(TsChooser, 1);
    *chooser = (TsChooser){.purposes = purposes_new(), .changed = changed};
    chooser->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    g_object_set_data_full(G_OBJECT(chooser->widget), "tessera-chooser", chooser, g_free);

    GtkWidget *combo = ts_combo_new();
    chooser->combo = GTK_COMBO_BOX_TEXT(combo);
    ts_widget_describe(combo, _("_Filter"), _("What is done to the picture"));
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(choose_filter), chooser);

    GtkWidget *choices = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", TS_SPACING, "no-show-all", is_fixed, NULL);
    ts_box_add(choices, family_buttons_new(chooser));
    ts_box_add(choices, ts_labelled_row_new(_("_Filter"), combo, labels));
    ts_box_add(chooser->widget, choices);
    ts_box_add(chooser->widget, chooser->purposes);
    return chooser;
}

GtkWidget *ts_chooser_widget(const TsChooser *chooser)
{
    return chooser->widget;
}

const TsFilter *ts_chooser_get(const TsChooser *chooser)
{
    return chooser->current;
}

typedef struct {
    TsFilterPicked *picked;
    void *owner;
    const TsFilter *filter;
} Pick;

static void report_pick(const Pick *pick)
{
    pick->picked(pick->owner, pick->filter);
}

static GtkWidget *filter_item_new(Pick pick)
{
    GtkWidget *item = gtk_menu_item_new_with_label(_(pick.filter->label));
    gimp_help_set_help_data(item, _(pick.filter->purpose), NULL);
    Pick *kept = g_memdup2(&pick, sizeof pick);
    g_object_set_data_full(G_OBJECT(item), "tessera-pick", kept, g_free);
    g_signal_connect_swapped(item, "activate", G_CALLBACK(report_pick), kept);
    return item;
}

GtkWidget *ts_filter_menu_new(TsFilterPicked *picked, void *owner)
{
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU, "reserve-toggle-size", FALSE, NULL);
    for (guint family = 0; family < FAMILY_COUNT; family++) {
        g_autofree char *name = gimp_strip_uline(_(families[family].label));
        GtkWidget *heading =
            g_object_new(GTK_TYPE_MENU_ITEM, "label", name, "sensitive", FALSE, NULL);
        gtk_menu_attach(GTK_MENU(menu), heading, family, family + 1, 0, 1);
        g_autoptr(GList) filters = filters_of(family);
        guint row = 1;
        for (const GList *link = filters; link; link = link->next, row++)
            gtk_menu_attach(GTK_MENU(menu), filter_item_new((Pick){picked, owner, link->data}),
                            family, family + 1, row, row + 1);
    }
    gtk_widget_show_all(menu);
    return menu;
}
