#include "ui/preset_menu.h"

#include "gegl/translation.h"
#include "recipes/presets.h"
#include "ui/actions.h"
#include "ui/preset_questions.h"

enum { LONGEST_NAME = 40 };

static const char PRESET_KEY[] = "tessera-preset";

typedef struct {
    TsPresetUser user;
    GtkWidget *menu;
    GPtrArray *presets; /* which the items borrow */
} Menu;

typedef void Handler(GObject *item, Menu *menu);

static const TsPreset *preset_of(GObject *item)
{
    return g_object_get_data(item, PRESET_KEY);
}

static void load(GObject *item, Menu *menu)
{
    const TsPreset *preset = preset_of(item);
    if (!preset->damage) {
        menu->user.load(menu->user.owner, preset->recipe);
        return;
    }
    g_autofree char *message =
        g_strdup_printf(_("The preset “%s” is damaged: %s"), preset->name, preset->damage);
    ts_notice_warn(menu->user.notice, message);
}

static void save(void *data)
{
    const TsPresetUser *user = &((const Menu *)data)->user;
    g_autofree char *recipe = user->print(user->owner);
    g_autofree char *name = recipe ? ts_ask_to_save_preset(user->window, recipe) : NULL;
    if (!name)
        return;
    g_autofree char *message = g_strdup_printf(_("Saved as “%s”"), name);
    ts_notice_inform(user->notice, message);
}

static void rename_preset(GObject *item, Menu *menu)
{
    ts_ask_to_rename_preset(menu->user.window, preset_of(item));
}

static void delete_preset(GObject *item, Menu *menu)
{
    ts_ask_to_delete_preset(menu->user.window, preset_of(item));
}

static GtkWidget *append(GtkWidget *shell, GtkWidget *item)
{
    gtk_menu_shell_append(GTK_MENU_SHELL(shell), item);
    return item;
}

static void append_preset(GtkWidget *shell, const TsPreset *preset, Handler *handler, Menu *menu)
{
    const char *name = preset->is_own ? preset->name : _(preset->name);
    g_autofree char *label =
        preset->damage ? g_strdup_printf(_("%s (damaged)"), name) : g_strdup(name);
    GtkWidget *item = append(shell, gtk_menu_item_new_with_label(label));
    g_object_set(gtk_bin_get_child(GTK_BIN(item)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "max-width-chars", LONGEST_NAME, NULL);
    gtk_widget_set_tooltip_text(item, preset->damage ? preset->damage : preset->recipe);
    g_object_set_data(G_OBJECT(item), PRESET_KEY, (void *)preset);
    g_signal_connect(item, "activate", G_CALLBACK(handler), menu);
}

static bool is_offered(const TsPreset *preset, const TsFilter *only)
{
    if (!only || preset->damage)
        return true;
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(preset->recipe, NULL);
    return recipe && recipe->count == 1 && recipe->steps[0].filter == only;
}

static void append_offered(Menu *menu, bool own)
{
    bool has_any = false;
    for (guint index = 0; index < menu->presets->len; index++) {
        const TsPreset *preset = menu->presets->pdata[index];
        if (preset->is_own == own && is_offered(preset, menu->user.only)) {
            append_preset(menu->menu, preset, load, menu);
            has_any = true;
        }
    }
    if (has_any)
        append(menu->menu, gtk_separator_menu_item_new());
}

static void append_submenu_of_own(Menu *menu, const char *label, Handler *handler)
{
    GtkWidget *item = append(menu->menu, gtk_menu_item_new_with_mnemonic(label));
    GtkWidget *submenu = gtk_menu_new();
    gtk_menu_item_set_submenu(GTK_MENU_ITEM(item), submenu);
    gtk_widget_set_sensitive(item, FALSE);
    for (guint index = 0; index < menu->presets->len; index++) {
        const TsPreset *preset = menu->presets->pdata[index];
        if (preset->is_own) {
            append_preset(submenu, preset, handler, menu);
            gtk_widget_set_sensitive(item, TRUE);
        }
    }
}

static void destroy_item(GtkWidget *item, G_GNUC_UNUSED void *data)
{
    gtk_widget_destroy(item);
}

/* Each time that it opens, since the file may have been edited. */
static void fill(Menu *menu)
{
    gtk_container_foreach(GTK_CONTAINER(menu->menu), destroy_item, NULL);
    g_ptr_array_unref(menu->presets);
    menu->presets = ts_presets_list();
    append_offered(menu, false);
    append_offered(menu, true);

    GtkWidget *item = append(menu->menu, gtk_menu_item_new_with_mnemonic(_("_Save as Preset…")));
    gtk_accel_label_set_accel(GTK_ACCEL_LABEL(gtk_bin_get_child(GTK_BIN(item))), GDK_KEY_s,
                              GDK_CONTROL_MASK);
    g_signal_connect_swapped(item, "activate", G_CALLBACK(save), menu);
    append_submenu_of_own(menu, _("_Rename"), rename_preset);
    append_submenu_of_own(menu, _("_Delete"), delete_preset);
    gtk_widget_show_all(menu->menu);
}

static void free_menu(void *data)
{
    Menu *menu = data;
    g_ptr_array_unref(menu->presets);
    g_free(menu);
}

GtkWidget *ts_preset_button_new(TsPresetUser user)
{
    Menu *menu = g_new(Menu, 1);
    *menu =
        (Menu){user, g_object_new(GTK_TYPE_MENU, "halign", GTK_ALIGN_END, NULL), g_ptr_array_new()};
    g_signal_connect_swapped(menu->menu, "show", G_CALLBACK(fill), menu);
    ts_bind_keys(user.window, "<Primary>s", (TsListener){save, menu});

    GtkWidget *button = ts_menu_button_new(_("_Presets"), menu->menu);
    g_object_set_data_full(G_OBJECT(button), "tessera-preset-menu", menu, free_menu);
    ts_widget_describe(button, _("_Presets"),
                       _("Start from values that suit a common job, or save your own"));
    return button;
}
