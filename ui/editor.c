#include "ui/editor.h"

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "ui/actions.h"
#include "ui/chooser.h"
#include "ui/pages.h"
#include "ui/preset_menu.h"
#include "ui/step_list.h"

struct TsEditor {
    TsEditorSetup setup;
    TsSteps steps;
    TsSteps lost; /* what was there before a step was last removed or replaced; or none */
    GtkWidget *widget, *notice, *add;
    TsStepList *list;
    TsChooser *chooser;
    TsPages *pages;
};

static const TsSettings *current(const TsEditor *editor)
{
    return &editor->steps.settings[editor->steps.current];
}

static bool has_map(TsValue map)
{
    return map.number != 0 || (map.text && *map.text);
}

static bool check_step(const TsSettings *step, TsError *error)
{
    int map = ts_map_index(step->filter);
    if (map >= 0 && !has_map(step->values[map]))
        return ts_fail(error, _("Choose a map, in which white is near."));
    return ts_settings_check(step, error);
}

/* Of the steps that are on. -1 if all can be applied. */
static int first_faulty_step(const TsSteps *steps, TsError *error)
{
    for (int index = 0; index < steps->count; index++)
        if (!steps->is_off[index] && !check_step(&steps->settings[index], error))
            return index;
    return -1;
}

static bool is_all_off(const TsSteps *steps)
{
    TsSettings on[TS_MAX_RECIPE_STEPS];
    return ts_steps_that_are_on(steps, on) == 0;
}

bool ts_editor_is_complete(const TsEditor *editor)
{
    return !is_all_off(&editor->steps) && first_faulty_step(&editor->steps, NULL) < 0;
}

/* NULL if there is none, or the page shows it. */
static char *describe_fault(const TsSteps *steps)
{
    TsError error;
    int faulty = first_faulty_step(steps, &error);
    if (faulty < 0)
        return is_all_off(steps) ? g_strdup(_("Every step is switched off.")) : NULL;
    if (faulty == steps->current)
        return ts_settings_check(&steps->settings[faulty], NULL) ? g_strdup(error.message) : NULL;
    return g_strdup_printf(_("Step %d, %s: %s"), faulty + 1,
                           _(steps->settings[faulty].filter->label), error.message);
}

void ts_editor_explain(TsEditor *editor, const char *obstacle)
{
    g_autofree char *fault = describe_fault(&editor->steps);
    ts_notice_warn(editor->notice, fault ? fault : obstacle);
}

/* The page may have changed what it was given, as with a map that the image lacks. */
static void read_page(TsEditor *editor)
{
    TsSettings shown = ts_page_get(ts_pages_find(editor->pages, current(editor)->filter));
    ts_steps_set(&editor->steps, editor->steps.current, &shown);
    ts_step_list_update(editor->list);
    gtk_widget_set_sensitive(editor->add, editor->steps.count < TS_MAX_RECIPE_STEPS);
    ts_editor_explain(editor, NULL);
}

static void follow_page(void *data)
{
    TsEditor *editor = data;
    read_page(editor);
    ts_notify(&editor->setup.changed);
}

static void show_current(TsEditor *editor)
{
    ts_chooser_set(editor->chooser, current(editor)->filter);
    ts_pages_show(editor->pages, current(editor));
}

static void follow_steps(void *editor)
{
    show_current(editor);
    follow_page(editor);
}

/* As it was last shown, or else as it starts. Needs ts_settings_clear. */
static TsSettings values_for(const TsEditor *editor, const TsFilter *filter)
{
    const TsPage *page = ts_pages_find(editor->pages, filter);
    if (!page && editor->setup.starting_values)
        return editor->setup.starting_values(filter);
    TsSettings settings = page ? ts_page_get(page) : ts_settings_initial(filter);
    return ts_settings_copy(&settings);
}

static void follow_chooser(void *data)
{
    TsEditor *editor = data;
    TsSettings settings = values_for(editor, ts_chooser_get(editor->chooser));
    ts_editor_set_step(editor, editor->steps.current, &settings);
    ts_settings_clear(&settings);
}

static void add_step(void *data, const TsFilter *filter)
{
    TsEditor *editor = data;
    TsSettings settings = values_for(editor, filter);
    ts_steps_add(&editor->steps, &settings);
    ts_settings_clear(&settings);
    follow_steps(editor);
}

static void prepare_to_lose(TsEditor *editor)
{
    ts_steps_clear(&editor->lost);
    editor->lost = ts_steps_copy(&editor->steps);
}

static void swap_with_lost(void *data)
{
    TsEditor *editor = data;
    TsSteps lost = editor->lost;
    if (lost.count == 0)
        return;
    editor->lost = editor->steps;
    editor->steps = lost;
    follow_steps(editor);
}

static void remove_step(void *data)
{
    TsEditor *editor = data;
    prepare_to_lose(editor);
    ts_steps_remove(&editor->steps);
    follow_steps(editor);
}

/* A recipe cannot name a layer, so a step keeps the map that was chosen last. */
static void lend_map(const TsEditor *editor, TsSettings *step)
{
    int map = ts_map_index(step->filter);
    if (map < 0 || (!editor->setup.material.maps && has_map(step->values[map])))
        return;
    const TsPage *page = ts_pages_find(editor->pages, step->filter);
    step->values[map] = page ? ts_page_get(page).values[map] : step->filter->params[map]->initial;
}

/* NULL if the text will not do, and the user has been told why. */
static TsRecipe *read_recipe(TsEditor *editor, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(text, &error);
    const TsFilter *filter = current(editor)->filter;
    g_autofree char *refusal = NULL;
    if (!recipe)
        refusal = g_strdup_printf(_("That is not a recipe: %s"), error->message);
    else if (editor->setup.is_fixed && (recipe->count > 1 || recipe->steps[0].filter != filter))
        refusal = g_strdup_printf(_("This dialog takes one step of %s alone."), _(filter->label));
    if (!recipe || refusal) {
        ts_notice_warn(editor->notice, refusal);
        return NULL;
    }
    for (int index = 0; index < recipe->count; index++)
        lend_map(editor, &recipe->steps[index]);
    return g_steal_pointer(&recipe);
}

void ts_editor_replace(TsEditor *editor, const TsSteps *steps)
{
    ts_steps_clear(&editor->lost);
    editor->lost = editor->steps;
    editor->steps = ts_steps_copy(steps);
    follow_steps(editor);
}

static void replace_all(TsEditor *editor, const TsRecipe *recipe)
{
    g_auto(TsSteps) steps = ts_steps_of(recipe->steps, recipe->count);
    ts_editor_replace(editor, &steps);
}

static void replace_current(TsEditor *editor, const TsSettings *settings)
{
    prepare_to_lose(editor);
    ts_editor_set_step(editor, editor->steps.current, settings);
}

static void load_preset(void *editor, const char *text)
{
    g_autoptr(TsRecipe) recipe = read_recipe(editor, text);
    if (recipe && recipe->count == 1)
        replace_current(editor, &recipe->steps[0]);
    else if (recipe)
        replace_all(editor, recipe);
}

static GtkClipboard *clipboard_of(const TsEditor *editor)
{
    return gtk_widget_get_clipboard(editor->widget, GDK_SELECTION_CLIPBOARD);
}

static void paste(void *data)
{
    TsEditor *editor = data;
    g_autofree char *text = gtk_clipboard_wait_for_text(clipboard_of(editor));
    g_autoptr(TsRecipe) recipe = text ? read_recipe(editor, text) : NULL;
    if (recipe)
        replace_all(editor, recipe);
    else if (!text)
        ts_notice_warn(editor->notice, _("The clipboard holds no text."));
}

static char *print(void *data)
{
    TsEditor *editor = data;
    char *recipe = ts_steps_print(&editor->steps);
    if (!recipe)
        ts_notice_warn(editor->notice, _("Every step is switched off."));
    return recipe;
}

static void copy(void *data)
{
    TsEditor *editor = data;
    g_autofree char *recipe = print(editor);
    if (!recipe)
        return;
    gtk_clipboard_set_text(clipboard_of(editor), recipe, -1);
    gtk_clipboard_store(clipboard_of(editor)); /* so that it outlasts the plug-in */
    g_autofree char *message = g_strdup_printf(_("Copied: %s"), recipe);
    ts_notice_inform(editor->notice, message);
}

static GtkWidget *clipboard_button_new(GtkWindow *window, const char *editing_keys, TsAction action)
{
    GtkWidget *button = gtk_button_new_with_label(action.name);
    ts_button_act(button, window, action);
    ts_bind_editing_keys(window, editing_keys, action.run);
    return button;
}

static GtkWidget *buttons_new(TsEditor *editor)
{
    GtkWindow *window = editor->setup.window;
    editor->add = ts_menu_button_new(_("Add Step"), ts_filter_menu_new(add_step, editor));
    ts_button_act(
        editor->add, window,
        (TsAction){_("Add Step"), _("Apply another filter after this one"), "<Primary>t"});
    gtk_widget_set_no_show_all(editor->add, editor->setup.is_fixed);

    GtkWidget *clipboard = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_style_context_add_class(gtk_widget_get_style_context(clipboard), GTK_STYLE_CLASS_LINKED);
    ts_box_add(clipboard,
               clipboard_button_new(
                   window, "<Primary>c",
                   (TsAction){_("Copy"),
                              _("Copy the steps as a recipe, for the tessera command or a script"),
                              "<Primary><Shift>c",
                              {copy, editor}}));
    ts_box_add(clipboard,
               clipboard_button_new(window, "<Primary>v",
                                    (TsAction){_("Paste"),
                                               _("Replace the steps with a copied recipe"),
                                               "<Primary><Shift>v",
                                               {paste, editor}}));

    TsPresetUser user = {
        window,      editor->notice, editor->setup.is_fixed ? current(editor)->filter : NULL,
        load_preset, print,          editor};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    ts_box_add(row, editor->add);
    gtk_box_pack_end(GTK_BOX(row), ts_preset_button_new(user), FALSE, FALSE, 0);
    gtk_box_pack_end(GTK_BOX(row), clipboard, FALSE, FALSE, 0);
    return row;
}

static void free_editor(void *data)
{
    TsEditor *editor = data;
    ts_steps_clear(&editor->steps);
    ts_steps_clear(&editor->lost);
    g_free(editor);
}

TsEditor *ts_editor_new(const TsEditorSetup *setup)
{
    TsEditor *editor = g_new(TsEditor, 1);
    *editor = (TsEditor){*setup, ts_steps_copy(setup->steps), .notice = ts_notice_new()};
    editor->widget = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  TS_SPACING, "hexpand", FALSE, NULL);
    g_object_set_data_full(G_OBJECT(editor->widget), "tessera-editor", editor, free_editor);

    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    editor->list =
        ts_step_list_new(setup->window, &editor->steps, (TsListener){follow_steps, editor},
                         (TsListener){remove_step, editor});
    editor->chooser = ts_chooser_new(setup->is_fixed, labels, (TsListener){follow_chooser, editor});
    editor->pages = ts_pages_new(setup->material, labels, (TsListener){follow_page, editor});
    ts_box_add(editor->widget, ts_step_list_widget(editor->list));
    ts_box_add(editor->widget, ts_chooser_widget(editor->chooser));
    ts_box_add(editor->widget, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    ts_box_add(editor->widget, ts_pages_widget(editor->pages));
    ts_box_add(editor->widget, editor->notice);
    ts_box_add(editor->widget, buttons_new(editor));
    ts_bind_keys(setup->window, "<Primary>z", (TsListener){swap_with_lost, editor});

    show_current(editor);
    read_page(editor);
    gtk_widget_show_all(editor->widget);
    return editor;
}

GtkWidget *ts_editor_widget(const TsEditor *editor)
{
    return editor->widget;
}

const TsSteps *ts_editor_steps(const TsEditor *editor)
{
    return &editor->steps;
}

void ts_editor_set_step(TsEditor *editor, int index, const TsSettings *settings)
{
    ts_steps_set(&editor->steps, index, settings);
    follow_steps(editor);
}

void ts_editor_reset(TsEditor *editor)
{
    TsSettings initial = ts_settings_initial(current(editor)->filter);
    replace_current(editor, &initial);
}
