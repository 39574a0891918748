#include "ui/batch/report.h"

#include "gegl/translation.h"

enum { LEAST_LIST_HEIGHT = 80, INDENT = 3 * TS_SPACING };

struct TsReport {
    GtkWidget *widget, *cancel, *list;
    GtkProgressBar *bar;
    GtkLabel *summary;
    GtkTextBuffer *lines;
    GtkTextMark *end_of_failures; /* which come first, so that warnings cannot bury them */
    const TsBatch *batch;
    const char *folder;
    GCancellable *stop; /* NULL unless a batch is running */
    int counts[TS_FILE_OUTCOMES], warned, heard;
};

static void append_count(GString *text, const char *label, int count)
{
    if (count)
        g_string_append_printf(text, " %s: %d.", label, count);
}

static void show_summary(const TsReport *report, int undone)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("Written: %d."), report->counts[TS_FILE_WRITTEN]);
    append_count(text, _("With a warning"), report->warned);
    append_count(text, _("Already there"), report->counts[TS_FILE_SKIPPED]);
    append_count(text, _("Failed"), report->counts[TS_FILE_FAILED]);
    append_count(text, _("Not done"), undone);
    gtk_label_set_text(report->summary, text->str);
}

static void insert(const TsReport *report, GtkTextIter *place, const char *tag, const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    gtk_text_buffer_insert_with_tags_by_name(report->lines, place, text, -1, tag, NULL);
    gtk_text_buffer_insert(report->lines, place, "\n", -1);
}

static void list_file(const TsReport *report, const TsFileReport *file)
{
    const char *name = report->batch->inputs->pdata[file->index];
    if (g_str_has_prefix(name, report->folder))
        name += strlen(report->folder) + G_IS_DIR_SEPARATOR(name[strlen(report->folder)]);
    g_autofree char *heading =
        g_strdup_printf(file->failure ? _("Failed: %s") : _("Warning: %s"), name);
    GtkTextIter place;
    if (file->failure)
        gtk_text_buffer_get_iter_at_mark(report->lines, &place, report->end_of_failures);
    else
        gtk_text_buffer_get_end_iter(report->lines, &place);
    insert(report, &place, "file", heading);
    if (file->warning)
        insert(report, &place, "reason", file->warning);
    if (file->failure) {
        insert(report, &place, "reason", file->failure);
        gtk_text_buffer_move_mark(report->lines, report->end_of_failures, &place);
    }
}

static void hear(const TsFileReport *file, void *context)
{
    TsReport *report = context;
    report->heard++;
    report->counts[file->outcome]++;
    report->warned += file->warning && file->outcome == TS_FILE_WRITTEN;
    if (file->warning || file->failure)
        list_file(report, file);
    show_summary(report, 0);
}

static void count(guint done, void *context)
{
    const TsReport *report = context;
    guint total = report->batch->inputs->len;
    g_autofree char *text = g_strdup_printf(_("%u of %u"), done, total);
    gtk_progress_bar_set_fraction(report->bar, total ? (double)done / total : 1);
    gtk_progress_bar_set_text(report->bar, text);
}

TsAudience ts_report_begin(TsReport *report, const TsBatch *batch, const char *folder)
{
    report->batch = batch;
    report->folder = folder;
    report->stop = g_cancellable_new();
    memset(report->counts, 0, sizeof report->counts);
    report->counts[TS_FILE_SKIPPED] = batch->existing;
    report->warned = report->heard = 0;
    gtk_text_buffer_set_text(report->lines, "", 0);
    gtk_label_set_text(report->summary, _("Starting…"));
    count(0, report);
    gtk_widget_set_sensitive(report->cancel, TRUE);
    gtk_widget_grab_focus(report->cancel);
    return (TsAudience){hear, count, report, report->stop};
}

void ts_report_remark(TsReport *report, const char *text)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(report->lines, &end);
    insert(report, &end, NULL, text);
}

bool ts_report_has_files(const TsReport *report)
{
    return report->heard > 0;
}

void ts_report_cancel(TsReport *report)
{
    g_cancellable_cancel(report->stop);
}

void ts_report_end(TsReport *report)
{
    show_summary(report, (int)report->batch->inputs->len - report->heard);
    g_clear_object(&report->stop);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(report->lines, &start);
    gtk_text_buffer_place_cursor(report->lines, &start);
    gtk_widget_grab_focus(report->list);
    gtk_widget_set_sensitive(report->cancel, FALSE);
}

static GtkWidget *progress_row_new(TsReport *report)
{
    report->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "text", "", "hexpand",
                               TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    ts_widget_describe(GTK_WIDGET(report->bar), _("Progress"), NULL);
    report->cancel = g_object_new(GTK_TYPE_BUTTON, "label", _("Cancel"), "sensitive", FALSE, NULL);
    gimp_help_set_help_data(report->cancel,
                            _("Stop, and keep the files that are finished (Escape)"), NULL);
    g_signal_connect_swapped(report->cancel, "clicked", G_CALLBACK(ts_report_cancel), report);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    ts_box_add(row, GTK_WIDGET(report->bar));
    ts_box_add(row, report->cancel);
    return row;
}

static GtkWidget *list_new(TsReport *report)
{
    report->list = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE,
                                "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", TS_SPACING,
                                "right-margin", TS_SPACING, "top-margin", TS_SPACING, NULL);
    ts_widget_describe(report->list, _("Failures and warnings"), NULL);
    report->lines = gtk_text_view_get_buffer(GTK_TEXT_VIEW(report->list));
    gtk_text_buffer_create_tag(report->lines, "file", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(report->lines, "reason", "left-margin", INDENT, NULL);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(report->lines, &start);
    report->end_of_failures = gtk_text_buffer_create_mark(report->lines, NULL, &start, TRUE);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN, "vexpand", TRUE,
                        "overlay-scrolling", FALSE, "min-content-height", LEAST_LIST_HEIGHT,
                        "child", report->list, NULL);
}

TsReport *ts_report_new(void)
{
    TsReport *report = g_new(TsReport, 1);
    *report = (TsReport){
        .widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING),
        .summary = GTK_LABEL(ts_wrapping_label_new(_("Files that fail or warn are listed here."))),
    };
    g_object_set_data_full(G_OBJECT(report->widget), "tessera-report", report, g_free);
    atk_object_set_role(gtk_widget_get_accessible(GTK_WIDGET(report->summary)), ATK_ROLE_STATUSBAR);
    ts_box_add(report->widget, progress_row_new(report));
    ts_box_add(report->widget, GTK_WIDGET(report->summary));
    ts_box_add(report->widget, list_new(report));
    return report;
}

GtkWidget *ts_report_widget(const TsReport *report)
{
    return report->widget;
}
