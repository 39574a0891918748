#include "ui/batch/dialog.h"

#include "batch/command_line.h"
#include "gegl/translation.h"
#include "os/files.h"
#include "ui/actions.h"
#include "ui/batch/command_view.h"
#include "ui/batch/forecast.h"
#include "ui/batch/form.h"
#include "ui/batch/report.h"
#include "ui/editor.h"
#include "ui/help.h"

enum { RESPONSE_RESET = 1, MARGIN = 2 * TS_SPACING, USUAL_WIDTH = 1000, USUAL_HEIGHT = 680 };

typedef struct {
    const TsBatchDialogSetup *setup;
    GtkDialog *window;
    GtkWidget *steps, *form;
    TsEditor *editor;
    TsForecast *forecast;
    TsCommandView *command;
    TsReport *report;
    bool is_busy; /* running a batch, or closing */
} Dialog;

/* NULL if there is none, and the user has been told why. */
static TsErrand *read_errand(const Dialog *dialog)
{
    g_autoptr(GError) error = NULL;
    TsErrand *errand =
        ts_editor_is_complete(dialog->editor)
            ? ts_errand_new(dialog->setup->values, ts_editor_steps(dialog->editor), &error)
            : NULL;
    if (!errand)
        ts_forecast_object(dialog->forecast, error ? error->message : _("Finish the steps first."));
    return errand;
}

static void refresh(void *data)
{
    const Dialog *dialog = data;
    if (dialog->is_busy)
        return;
    TsErrand *errand = read_errand(dialog);
    g_autofree char *command = errand ? ts_command_line(&errand->request) : NULL;
    ts_command_view_show(dialog->command, command);
    gtk_dialog_set_response_sensitive(dialog->window, GTK_RESPONSE_OK, errand != NULL);
    if (errand)
        ts_forecast_make(dialog->forecast, errand);
}

static void set_busy(Dialog *dialog, bool is_busy)
{
    dialog->is_busy = is_busy;
    gtk_widget_set_sensitive(dialog->steps, !is_busy);
    gtk_widget_set_sensitive(dialog->form, !is_busy);
    gtk_dialog_set_response_sensitive(dialog->window, RESPONSE_RESET, !is_busy);
    gtk_dialog_set_response_sensitive(dialog->window, GTK_RESPONSE_OK, !is_busy);
    refresh(dialog);
}

static bool may_replace_originals(const Dialog *dialog, const TsBatch *batch)
{
    int originals = 0;
    for (guint index = 0; index < batch->inputs->len; index++)
        originals +=
            ts_paths_are_one_file(batch->inputs->pdata[index], batch->outputs->pdata[index]);
    if (!originals)
        return true;
    GtkWidget *question =
        gtk_message_dialog_new(GTK_WINDOW(dialog->window), GTK_DIALOG_MODAL, GTK_MESSAGE_WARNING,
                               GTK_BUTTONS_NONE, "%s", _("Replace the original pictures?"));
    gtk_message_dialog_format_secondary_text(
        GTK_MESSAGE_DIALOG(question),
        _("Originals that would be lost for good: %d. To keep them, write to another folder."),
        originals);
    gtk_dialog_add_buttons(GTK_DIALOG(question), _("_Cancel"), GTK_RESPONSE_CANCEL, _("_Replace"),
                           GTK_RESPONSE_OK, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(question), GTK_RESPONSE_CANCEL);
    bool agreed = gtk_dialog_run(GTK_DIALOG(question)) == GTK_RESPONSE_OK;
    gtk_widget_destroy(question);
    return agreed;
}

static void run_and_report(const Dialog *dialog, TsBatch *batch, const char *folder)
{
    TsAudience audience = ts_report_begin(dialog->report, batch, folder);
    g_auto(GStrv) doubts = ts_batch_doubts(batch);
    for (char **doubt = doubts; *doubt; doubt++)
        ts_report_remark(dialog->report, *doubt);
    g_autoptr(GError) error = NULL;
    if (!dialog->setup->run(batch, &audience, &error)) {
        /* Once a file is done, starting over might filter it twice. */
        bool goes_on = !ts_report_has_files(dialog->report);
        g_autofree char *remark = g_strdup_printf(
            goes_on ? _("This GIMP filters one file at a time, as no other would start: %s")
                    : _("The rest is not done: %s"),
            error->message);
        ts_report_remark(dialog->report, remark);
        batch->jobs = 1;
        if (goes_on)
            dialog->setup->run(batch, &audience, NULL);
    }
    ts_report_end(dialog->report);
}

static void start(Dialog *dialog)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsErrand) errand = read_errand(dialog);
    g_autoptr(TsBatch) batch = errand ? ts_batch_plan(&errand->request, &error) : NULL;
    if (error)
        ts_forecast_object(dialog->forecast, error->message);
    if (!batch || !may_replace_originals(dialog, batch))
        return;
    dialog->setup->remember(dialog->setup->values, ts_editor_steps(dialog->editor));
    set_busy(dialog, true);
    run_and_report(dialog, batch, errand->paths[0]);
    set_busy(dialog, false);
}

/* While a batch runs, whatever would close the dialog stops the batch instead. */
static void stop_on_close(const Dialog *dialog, int response)
{
    if (response == GTK_RESPONSE_CLOSE || response == GTK_RESPONSE_DELETE_EVENT)
        ts_report_cancel(dialog->report);
}

static void open_help(void *window)
{
    ts_help_open_page("batch", window);
}

static void make_window(Dialog *dialog)
{
    GtkDialog *window = GTK_DIALOG(
        gimp_dialog_new(_("Tessera Batch"), "tessera-batch", NULL, 0, NULL, NULL, _("Help"),
                        GTK_RESPONSE_HELP, _("_Reset"), RESPONSE_RESET, _("_Close"),
                        GTK_RESPONSE_CLOSE, _("Start"), GTK_RESPONSE_OK, NULL));
    dialog->window = window;
    gtk_window_set_default_size(GTK_WINDOW(window), USUAL_WIDTH, USUAL_HEIGHT);
    /* Enter finishes a name or a number, and must not start writing files. */
    gtk_window_set_default(GTK_WINDOW(window), NULL);
    ts_button_act(gtk_dialog_get_widget_for_response(window, GTK_RESPONSE_OK), GTK_WINDOW(window),
                  (TsAction){_("Start"), _("Filter the folder's pictures"), "<Primary>Return"});
    ts_button_act(gtk_dialog_get_widget_for_response(window, GTK_RESPONSE_HELP), GTK_WINDOW(window),
                  (TsAction){_("Help"), _("Open the manual"), "F1", {open_help, window}});
    gimp_help_set_help_data(gtk_dialog_get_widget_for_response(window, RESPONSE_RESET),
                            _("Return this filter to its default values"), NULL);
    g_signal_connect_swapped(window, "response", G_CALLBACK(stop_on_close), dialog);
    g_signal_connect(window, "delete-event", G_CALLBACK(gtk_true), NULL);
    gimp_window_set_transient(GTK_WINDOW(window));
}

static void take_applied_steps(void *data)
{
    const Dialog *dialog = data;
    ts_editor_replace(dialog->editor, dialog->setup->applied);
}

static GtkWidget *steps_new(Dialog *dialog)
{
    dialog->editor = ts_editor_new(&(TsEditorSetup){
        .window = GTK_WINDOW(dialog->window),
        .steps = dialog->setup->steps,
        .starting_values = dialog->setup->starting_values,
        .changed = {refresh, dialog},
    });
    GtkWidget *take = gtk_button_new_with_label(_("Use the Steps Last Applied"));
    ts_button_act(take, GTK_WINDOW(dialog->window),
                  (TsAction){_("Use the Steps Last Applied"),
                             _("Those that you last tried on a picture, with the preview"),
                             "<Primary>u",
                             {take_applied_steps, dialog}});
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    ts_box_add(column, ts_editor_widget(dialog->editor));
    ts_box_add(column, take);
    return column;
}

static void build(Dialog *dialog)
{
    make_window(dialog);
    GtkWindow *window = GTK_WINDOW(dialog->window);
    dialog->steps = steps_new(dialog);
    dialog->form = ts_form_new(dialog->setup->values, window);
    dialog->forecast = ts_forecast_new();
    dialog->command = ts_command_view_new(window);
    dialog->report = ts_report_new();

    GtkWidget *files = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    ts_box_add(files, dialog->form);
    ts_box_add(files, ts_forecast_widget(dialog->forecast));
    ts_box_add(files, ts_command_view_widget(dialog->command));
    ts_box_add(files, ts_report_widget(dialog->report));
    GtkWidget *body = g_object_new(GTK_TYPE_BOX, "spacing", MARGIN, "margin", MARGIN, NULL);
    ts_box_add(body, files);
    ts_box_add(body, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    ts_box_add(body, dialog->steps);
    ts_box_add(gtk_dialog_get_content_area(dialog->window), body);
    gtk_widget_show_all(body);
    ts_connect_listener(dialog->setup->values, "notify", (TsListener){refresh, dialog});
}

static void serve(Dialog *dialog)
{
    while (true) {
        int response = gimp_dialog_run(GIMP_DIALOG(dialog->window));
        if (response == GTK_RESPONSE_OK)
            start(dialog);
        else if (response == RESPONSE_RESET)
            ts_editor_reset(dialog->editor);
        else if (response != GTK_RESPONSE_HELP)
            return;
    }
}

void ts_batch_dialog_run(const TsBatchDialogSetup *setup)
{
    gimp_ui_init("tessera");
    Dialog dialog = {setup};
    build(&dialog);
    refresh(&dialog);
    serve(&dialog);
    setup->remember(setup->values, ts_editor_steps(dialog.editor));
    g_object_freeze_notify(setup->values);
    dialog.is_busy = true;
    gtk_widget_destroy(GTK_WIDGET(dialog.window));
}
