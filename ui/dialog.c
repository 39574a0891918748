#include "ui/dialog.h"

#include "gegl/translation.h"
#include "ui/actions.h"
#include "ui/destination.h"
#include "ui/help.h"

enum { RESPONSE_RESET = 1, MARGIN = 2 * TS_SPACING };

/* High enough for the longest page, and low enough for a screen of 768. */
enum { USUAL_HEIGHT = 680, TITLE_BAR_HEIGHT = 40 };

typedef struct {
    const TsDialogSetup *setup;
    GtkWindow *window;
    TsEditor *editor;
    TsDestination *destination;
    TsPreview *preview; /* NULL once the dialog is closing */
} Dialog;

static bool can_apply(const Dialog *dialog, const TsTask *task)
{
    TsError error;
    bool works = ts_task_check(task, &dialog->setup->target, &error);
    ts_editor_explain(dialog->editor, works ? NULL : _(error.message));
    return works && ts_editor_is_complete(dialog->editor);
}

static void refresh(void *data)
{
    const Dialog *dialog = data;
    if (!dialog->preview)
        return;
    TsSettings steps[TS_MAX_RECIPE_STEPS];
    int count = ts_steps_that_are_on(ts_editor_steps(dialog->editor), steps);
    TsTask task = ts_destination_task(dialog->destination, steps, count);
    ts_destination_review(dialog->destination, steps, count);
    gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK,
                                      can_apply(dialog, &task));
    ts_preview_show(dialog->preview, steps, count, task.source == TS_SOURCE_VISIBLE);
}

/* The preview has the map of the last step with one. */
static void take_focus(void *data)
{
    const Dialog *dialog = data;
    const TsSteps *steps = ts_editor_steps(dialog->editor);
    for (int index = steps->count - 1; index >= 0; index--) {
        TsSettings settings = steps->settings[index];
        if (steps->is_off[index] || ts_map_index(settings.filter) < 0)
            continue;
        ts_set_number(&settings, "focus", ts_preview_clicked_depth(dialog->preview));
        ts_editor_set_step(dialog->editor, index, &settings);
        return;
    }
}

static void open_help(void *data)
{
    const Dialog *dialog = data;
    const TsSteps *steps = ts_editor_steps(dialog->editor);
    ts_help_open(steps->settings[steps->current].filter->name, dialog->window);
}

/* GIMP's own Help button would talk to GIMP while the preview does. */
static void make_window(Dialog *dialog, const char *title)
{
    GtkDialog *window = GTK_DIALOG(gimp_dialog_new(
        title, "tessera", NULL, 0, NULL, NULL, _("Help"), GTK_RESPONSE_HELP, _("_Reset"),
        RESPONSE_RESET, _("_Cancel"), GTK_RESPONSE_CANCEL, _("_OK"), GTK_RESPONSE_OK, NULL));
    dialog->window = GTK_WINDOW(window);
    gtk_dialog_set_default_response(window, GTK_RESPONSE_OK);
    gimp_help_set_help_data(gtk_dialog_get_widget_for_response(window, RESPONSE_RESET),
                            _("Return this filter to its default values"), NULL);
    ts_button_act(
        gtk_dialog_get_widget_for_response(window, GTK_RESPONSE_HELP), dialog->window,
        (TsAction){_("Help"), _("Open the manual at this filter"), "F1", {open_help, dialog}});
    gimp_window_set_transient(dialog->window);
}

static void build(Dialog *dialog, const TsWish *wish)
{
    const TsDialogSetup *setup = dialog->setup;
    make_window(dialog, setup->is_fixed ? _(wish->steps.settings[0].filter->label) : _("Tessera"));
    dialog->editor = ts_editor_new(&(TsEditorSetup){
        .window = dialog->window,
        .material = {setup->subject->maps, setup->target.has_selection,
                     setup->target.is_grey && setup->target.is_layer},
        .steps = &wish->steps,
        .is_fixed = setup->is_fixed,
        .starting_values = setup->starting_values,
        .changed = {refresh, dialog},
    });
    dialog->destination = ts_destination_new(dialog->window, setup->target, wish->source,
                                             wish->result, (TsListener){refresh, dialog});
    dialog->preview = ts_preview_new(setup->subject, (TsListener){take_focus, dialog});

    GtkWidget *left = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    ts_box_add(left, ts_preview_widget(dialog->preview));
    ts_box_add(left, ts_destination_widget(dialog->destination));
    GtkWidget *body = g_object_new(GTK_TYPE_BOX, "spacing", MARGIN, "margin", MARGIN, NULL);
    ts_box_add(body, left);
    ts_box_add(body, ts_editor_widget(dialog->editor));
    ts_box_add(gtk_dialog_get_content_area(GTK_DIALOG(dialog->window)), body);
    gtk_widget_show_all(body);
}

/* The size may be from a larger screen. */
static void follow_habits(const Dialog *dialog, const TsHabits *habits)
{
    GdkRectangle room;
    gdk_monitor_get_workarea(gimp_get_monitor_at_pointer(), &room);
    int height = habits->height > 0 ? habits->height : USUAL_HEIGHT;
    gtk_window_set_default_size(dialog->window, CLAMP(habits->width, 1, room.width),
                                CLAMP(height, 1, room.height - TITLE_BAR_HEIGHT));
    if (habits->is_maximized)
        gtk_window_maximize(dialog->window);
    ts_preview_set_view(dialog->preview, habits->view);
}

static void note_habits(const Dialog *dialog, TsHabits *habits)
{
    habits->is_maximized = gtk_window_is_maximized(dialog->window);
    if (!habits->is_maximized)
        gtk_window_get_size(dialog->window, &habits->width, &habits->height);
    habits->view = ts_preview_get_view(dialog->preview);
}

static void note_wish(const Dialog *dialog, TsWish *wish)
{
    TsTask task = ts_destination_task(dialog->destination, NULL, 0);
    ts_steps_clear(&wish->steps);
    *wish = (TsWish){ts_steps_copy(ts_editor_steps(dialog->editor)), task.source, task.result};
}

static bool await_decision(const Dialog *dialog)
{
    while (true) {
        int response = gimp_dialog_run(GIMP_DIALOG(dialog->window));
        if (response == RESPONSE_RESET)
            ts_editor_reset(dialog->editor);
        else if (response != GTK_RESPONSE_HELP)
            return response == GTK_RESPONSE_OK;
    }
}

bool ts_dialog_run(const TsDialogSetup *setup, TsWish *wish, TsHabits *habits)
{
    gimp_ui_init("tessera");
    Dialog dialog = {setup};
    build(&dialog, wish);
    follow_habits(&dialog, habits);
    refresh(&dialog);
    bool accepted = await_decision(&dialog);
    note_wish(&dialog, wish);
    note_habits(&dialog, habits);

    GtkWidget *window = GTK_WIDGET(dialog.window);
    gtk_widget_hide(window);
    gdk_display_flush(gtk_widget_get_display(window));
    ts_preview_free(g_steal_pointer(&dialog.preview));
    gtk_widget_destroy(window);
    return accepted;
}
