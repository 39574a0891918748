#include "ui/step_list.h"

#include "gegl/translation.h"
#include "ui/actions.h"

enum { IS_ON, MARKUP, COLUMNS };
enum { HEIGHT = 100, LONGEST_SUMMARY = 100 };

struct TsStepList {
    TsSteps *steps;
    GtkWidget *widget, *up, *down;
    GtkTreeView *view;
    GtkListStore *store;
    TsListener changed, remove;
    bool is_being_set;
};

/* Its name, and then the values that are not defaults. GIMP's themes barely mark a selected row. */
static char *markup_of(const TsSettings *step, bool is_current)
{
    g_autofree char *recipe = ts_recipe_print(step, 1);
    g_autofree char *values = g_utf8_make_valid(recipe + strlen(step->filter->name), -1);
    g_autofree char *summary =
        g_utf8_substring(values, 0, MIN(g_utf8_strlen(values, -1), LONGEST_SUMMARY));
    return g_markup_printf_escaped(
        "<span weight='%s'>%s</span><span size='small' alpha='65%%'> %s</span>",
        is_current ? "bold" : "normal", _(step->filter->label), g_strdelimit(summary, "\r\n", ';'));
}

static void fill_rows(const TsStepList *list)
{
    GtkTreeModel *model = GTK_TREE_MODEL(list->store);
    GtkTreeIter row;
    for (int index = 0; index < list->steps->count; index++) {
        if (!gtk_tree_model_iter_nth_child(model, &row, NULL, index))
            gtk_list_store_append(list->store, &row);
        g_autofree char *markup =
            markup_of(&list->steps->settings[index], index == list->steps->current);
        gtk_list_store_set(list->store, &row, IS_ON, !list->steps->is_off[index], MARKUP, markup,
                           -1);
    }
    while (gtk_tree_model_iter_nth_child(model, &row, NULL, list->steps->count))
        gtk_list_store_remove(list->store, &row);
}

/* -1 if there is none. */
static int row_at_cursor(const TsStepList *list)
{
    g_autoptr(GtkTreePath) path = NULL;
    gtk_tree_view_get_cursor(list->view, &path, NULL);
    return path ? gtk_tree_path_get_indices(path)[0] : -1;
}

void ts_step_list_update(TsStepList *list)
{
    const TsSteps *steps = list->steps;
    list->is_being_set = true;
    fill_rows(list);
    g_autoptr(GtkTreePath) current = gtk_tree_path_new_from_indices(steps->current, -1);
    if (row_at_cursor(list) != steps->current) {
        gtk_tree_view_set_cursor(list->view, current, NULL, FALSE);
        gtk_tree_view_scroll_to_cell(list->view, current, NULL, FALSE, 0, 0);
    }
    gtk_widget_set_sensitive(list->up, steps->current > 0);
    gtk_widget_set_sensitive(list->down, steps->current < steps->count - 1);
    gtk_widget_set_visible(list->widget, steps->count > 1);
    list->is_being_set = false;
}

static void pick(TsStepList *list, int index)
{
    if (index < 0 || index >= list->steps->count || index == list->steps->current)
        return;
    list->steps->current = index;
    ts_notify(&list->changed);
}

static void follow_cursor(TsStepList *list)
{
    if (!list->is_being_set && !gtk_widget_in_destruction(GTK_WIDGET(list->view)))
        pick(list, row_at_cursor(list));
}

static void pick_previous(void *data)
{
    TsStepList *list = data;
    pick(list, list->steps->current - 1);
}

static void pick_next(void *data)
{
    TsStepList *list = data;
    pick(list, list->steps->current + 1);
}

static void move_up(void *data)
{
    TsStepList *list = data;
    ts_steps_move(list->steps, -1);
    ts_notify(&list->changed);
}

static void move_down(void *data)
{
    TsStepList *list = data;
    ts_steps_move(list->steps, 1);
    ts_notify(&list->changed);
}

static void flip(TsStepList *list, int index)
{
    list->steps->is_off[index] = !list->steps->is_off[index] && list->steps->count > 1;
    ts_notify(&list->changed);
}

static void flip_current(void *data)
{
    TsStepList *list = data;
    flip(list, list->steps->current);
}

static void flip_clicked(TsStepList *list, const char *row)
{
    flip(list, (int)g_ascii_strtoll(row, NULL, 10));
}

static gboolean follow_key(TsStepList *list, const GdkEventKey *event)
{
    if (event->keyval == GDK_KEY_space)
        flip_current(list);
    else if (event->keyval == GDK_KEY_Delete)
        ts_notify(&list->remove);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static GtkWidget *view_new(TsStepList *list)
{
    g_autoptr(GtkListStore) store = gtk_list_store_new(COLUMNS, G_TYPE_BOOLEAN, G_TYPE_STRING);
    GtkWidget *view = g_object_new(GTK_TYPE_TREE_VIEW, "model", store, "headers-visible", FALSE,
                                   "enable-search", FALSE, NULL);
    list->store = store;
    list->view = GTK_TREE_VIEW(view);
    ts_widget_describe(view, _("Steps"),
                       _("Applied from the top. Untick one to leave it out (Ctrl+E)."));
    gtk_tree_selection_set_mode(gtk_tree_view_get_selection(list->view), GTK_SELECTION_BROWSE);

    GtkCellRenderer *tick = gtk_cell_renderer_toggle_new();
    GtkCellRenderer *text =
        g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_tree_view_insert_column_with_attributes(list->view, -1, _("On"), tick, "active", IS_ON,
                                                NULL);
    gtk_tree_view_insert_column_with_attributes(list->view, -1, _("Step"), text, "markup", MARKUP,
                                                "sensitive", IS_ON, NULL);
    g_signal_connect_swapped(tick, "toggled", G_CALLBACK(flip_clicked), list);
    g_signal_connect_swapped(view, "cursor-changed", G_CALLBACK(follow_cursor), list);
    g_signal_connect_swapped(view, "key-press-event", G_CALLBACK(follow_key), list);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "height-request", HEIGHT,
                        "child", view, NULL);
}

static GtkWidget *add_button(GtkWidget *box, const char *icon, GtkWindow *window, TsAction action)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_MENU);
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    ts_button_act(button, window, action);
    gtk_box_pack_start(GTK_BOX(box), button, TRUE, TRUE, 0);
    return button;
}

static GtkWidget *buttons_new(TsStepList *list, GtkWindow *window)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    list->up = add_button(box, GIMP_ICON_GO_UP, window,
                          (TsAction){_("Move up"),
                                     _("Apply this step earlier"),
                                     "<Primary><Shift>Page_Up",
                                     {move_up, list}});
    list->down = add_button(box, GIMP_ICON_GO_DOWN, window,
                            (TsAction){_("Move down"),
                                       _("Apply this step later"),
                                       "<Primary><Shift>Page_Down",
                                       {move_down, list}});
    add_button(box, GIMP_ICON_EDIT_DELETE, window,
               (TsAction){_("Remove"), _("Remove this step"), "<Primary>w", list->remove});
    return box;
}

TsStepList *ts_step_list_new(GtkWindow *window, TsSteps *steps, TsListener changed,
                             TsListener remove)
{
    TsStepList *list = g_new(TsStepList, 1);
    *list = (TsStepList){.steps = steps, .changed = changed, .remove = remove};
    list->widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    g_object_set_data_full(G_OBJECT(list->widget), "tessera-step-list", list, g_free);
    gtk_box_pack_start(GTK_BOX(list->widget), view_new(list), TRUE, TRUE, 0);
    ts_box_add(list->widget, buttons_new(list, window));
    ts_bind_keys(window, "<Primary>Page_Up", (TsListener){pick_previous, list});
    ts_bind_keys(window, "<Primary>Page_Down", (TsListener){pick_next, list});
    ts_bind_keys(window, "<Primary>e", (TsListener){flip_current, list});
    gtk_widget_show_all(list->widget);
    gtk_widget_set_no_show_all(list->widget, TRUE);
    return list;
}

GtkWidget *ts_step_list_widget(const TsStepList *list)
{
    return list->widget;
}
