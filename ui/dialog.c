#include "ui/dialog.h"

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "recipes/presets.h"
#include "recipes/recipe.h"
#include "ui/chooser.h"
#include "ui/page.h"
#include "ui/preview.h"

enum { RESPONSE_RESET = 1, MARGIN = 2 * TS_SPACING };

static const char PRESET_KEY[] = "tessera-preset";

typedef struct {
    const TsSubject *subject;
    const TsSettings *settings;
    int count;
    GtkWidget *window, *purpose, *stack;
    TsChooser *chooser;
    TsPage **pages;
    TsPreview *preview; /* NULL once the dialog is closing */
} Dialog;

static TsPage *current_page(const Dialog *dialog)
{
    return dialog->pages[ts_chooser_get(dialog->chooser)];
}

static bool is_complete(const TsSettings *settings)
{
    int map = ts_map_index(settings->filter);
    return ts_settings_check(settings, NULL) && (map < 0 || settings->values[map].number != 0);
}

static void refresh(void *data)
{
    const Dialog *dialog = data;
    if (!dialog->preview)
        return;
    TsSettings settings = ts_page_get(current_page(dialog));
    gtk_stack_set_visible_child(GTK_STACK(dialog->stack), ts_page_widget(current_page(dialog)));
    gtk_label_set_text(GTK_LABEL(dialog->purpose), _(settings.filter->purpose));
    gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK,
                                      is_complete(&settings));
    ts_preview_show(dialog->preview, &settings, 1, false);
}

static void show_settings(Dialog *dialog, TsSettings settings)
{
    ts_chooser_set(dialog->chooser, ts_chooser_find(dialog->chooser, settings.filter->name));
    ts_page_set(current_page(dialog), &settings);
    refresh(dialog);
}

static void take_focus(void *data)
{
    Dialog *dialog = data;
    TsSettings settings = ts_page_get(current_page(dialog));
    ts_set_number(&settings, "focus", ts_preview_clicked_depth(dialog->preview));
    show_settings(dialog, settings);
}

static void apply_preset(GObject *item, Dialog *dialog)
{
    const TsRecipe *recipe = g_object_get_data(item, PRESET_KEY);
    show_settings(dialog, recipe->steps[0]);
}

static GtkWidget *presets_button_new(Dialog *dialog)
{
    GtkWidget *menu = gtk_menu_new();
    bool has_presets = false;
    g_autoptr(GPtrArray) presets = ts_presets_list();
    for (guint index = 0; index < presets->len; index++) {
        const TsPreset *preset = presets->pdata[index];
        g_autoptr(TsRecipe) recipe = preset->damage ? NULL : ts_recipe_parse(preset->recipe, NULL);
        if (!recipe || recipe->count > 1 ||
            ts_chooser_find(dialog->chooser, recipe->steps[0].filter->name) < 0)
            continue;
        GtkWidget *item =
            gtk_menu_item_new_with_label(preset->is_own ? preset->name : _(preset->name));
        g_object_set_data_full(G_OBJECT(item), PRESET_KEY, g_steal_pointer(&recipe),
                               (GDestroyNotify)ts_recipe_free);
        g_signal_connect(item, "activate", G_CALLBACK(apply_preset), dialog);
        gtk_menu_shell_append(GTK_MENU_SHELL(menu), item);
        has_presets = true;
    }
    gtk_widget_show_all(menu);

    GtkWidget *arrow = gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_BUTTON);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "popup", menu, "label", _("_Presets"), "use-underline",
                     TRUE, "image", arrow, "image-position", GTK_POS_RIGHT, "always-show-image",
                     TRUE, "sensitive", has_presets, "halign", GTK_ALIGN_END, NULL);
    ts_widget_describe(button, _("_Presets"), _("Start from values that suit a common job"));
    return button;
}

static GtkWidget *pages_new(Dialog *dialog, GtkSizeGroup *labels)
{
    dialog->stack = g_object_new(GTK_TYPE_STACK, "vhomogeneous", FALSE, NULL);
    TsScene scene = {dialog->subject->maps, dialog->subject->selection != NULL};
    for (int index = 0; index < dialog->count; index++) {
        dialog->pages[index] =
            ts_page_new(&dialog->settings[index], scene, labels, (TsListener){refresh, dialog});
        gtk_container_add(GTK_CONTAINER(dialog->stack), ts_page_widget(dialog->pages[index]));
    }
    return dialog->stack;
}

static GtkWidget *column_new(Dialog *dialog, int first)
{
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", TS_SPACING, "hexpand", FALSE, NULL);
    dialog->chooser = ts_chooser_new(dialog->settings, dialog->count, first, labels,
                                     (TsListener){refresh, dialog});
    gtk_widget_set_no_show_all(ts_chooser_widget(dialog->chooser), dialog->count == 1);
    dialog->purpose = ts_wrapping_label_new(NULL);
    gimp_label_set_attributes(GTK_LABEL(dialog->purpose), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);

    ts_box_add(column, ts_chooser_widget(dialog->chooser));
    ts_box_add(column, dialog->purpose);
    ts_box_add(column, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    ts_box_add(column, pages_new(dialog, labels));
    gtk_box_pack_end(GTK_BOX(column), presets_button_new(dialog), FALSE, FALSE, 0);
    return column;
}

/* It has no help page: opening one would talk to GIMP while the preview does. */
static GtkWidget *window_new(const char *title)
{
    GtkWidget *window =
        gimp_dialog_new(title, "tessera", NULL, 0, NULL, NULL, _("_Reset"), RESPONSE_RESET,
                        _("_Cancel"), GTK_RESPONSE_CANCEL, _("_OK"), GTK_RESPONSE_OK, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(window), GTK_RESPONSE_OK);
    gimp_help_set_help_data(gtk_dialog_get_widget_for_response(GTK_DIALOG(window), RESPONSE_RESET),
                            _("Return this filter to its default values"), NULL);
    gimp_window_set_transient(GTK_WINDOW(window));
    return window;
}

static void build(Dialog *dialog, int first)
{
    const TsFilter *filter = dialog->settings[first].filter;
    dialog->window = window_new(dialog->count == 1 ? _(filter->label) : _("Smooth or Gradient"));
    dialog->preview = ts_preview_new(dialog->subject, (TsListener){take_focus, dialog});

    GtkWidget *body = g_object_new(GTK_TYPE_BOX, "spacing", MARGIN, "margin", MARGIN, NULL);
    ts_box_add(body, ts_preview_widget(dialog->preview));
    ts_box_add(body, column_new(dialog, first));
    ts_box_add(gtk_dialog_get_content_area(GTK_DIALOG(dialog->window)), body);
    gtk_widget_show_all(body);
    refresh(dialog);
}

/* A number that is still being typed counts too. */
static int await_response(const Dialog *dialog)
{
    int response = gimp_dialog_run(GIMP_DIALOG(dialog->window));
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(dialog->window));
    if (GTK_IS_SPIN_BUTTON(focus))
        gtk_spin_button_update(GTK_SPIN_BUTTON(focus));
    return response;
}

bool ts_dialog_run(const TsSubject *subject, const TsSettings *settings, int count, int first,
                   TsSettings *chosen)
{
    gimp_ui_init("tessera");
    g_autofree TsPage **pages = g_new(TsPage *, count);
    Dialog dialog = {.subject = subject, .settings = settings, .count = count, .pages = pages};
    build(&dialog, first);

    int response;
    while ((response = await_response(&dialog)) == RESPONSE_RESET)
        show_settings(&dialog, ts_settings_initial(ts_page_get(current_page(&dialog)).filter));
    if (response == GTK_RESPONSE_OK) {
        TsSettings shown = ts_page_get(current_page(&dialog));
        *chosen = ts_settings_copy(&shown);
    }

    gtk_widget_hide(dialog.window);
    gdk_display_flush(gtk_widget_get_display(dialog.window));
    ts_preview_free(g_steal_pointer(&dialog.preview));
    gtk_widget_destroy(dialog.window);
    return response == GTK_RESPONSE_OK;
}
