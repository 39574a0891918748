#include "ui/preview.h"

#include <math.h>

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "ui/canvas_input.h"
#include "ui/focus.h"

/* Stale work is dropped only after this long, so that a quick filter follows a dragged slider. */
enum { GRACE_MS = 60 };

/* The other thread owns this from start_job to finish_job. */
typedef struct {
    TsPictureOrder order;
    TsSettings settings;
    TsStatus status;
    TsPicture picture;
    TsReport report;
} Job;

struct TsPreview {
    const TsSubject *subject;
    GimpColorConfig *colour_config;
    GtkWidget *widget, *status, *spinner, *marks_sharp;
    TsCanvas canvas;

    TsSettings settings;
    TsMemo memo;
    TsCompanion map;
    int map_id;
    TsListener focused;
    TsViewport viewport;
    bool needs_before, needs_after;
    Job *job; /* one at a time; NULL when idle */
    guint grace_timer;
};

static void start_next_job(TsPreview *preview);

static void run_job(GTask *task, G_GNUC_UNUSED void *source, void *data,
                    G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    if (job->status == TS_OK)
        job->status = ts_picture_make(&job->order, &job->picture, &job->report);
    g_task_return_boolean(task, TRUE);
}

static char *describe_outcome(const Job *job)
{
    const TsReport *report = &job->report;
    const char *reason = report->reason.message;
    double ms = MAX(report->total_ms - report->start_ms, 1);
    if (job->status != TS_OK)
        return g_strdup_printf(_("No preview: %s"), reason);
    if (!report->backend)
        return g_strdup(_("The selection is out of view"));
    g_autofree char *device = g_str_equal(report->backend, "cpu")
                                  ? g_strdup_printf(_("CPU (%s)"), report->device)
                                  : g_strdup(report->device);
    g_autofree char *work = *reason ? g_strdup_printf(_("%s, %.0f ms: %s"), device, ms, reason)
                                    : g_strdup_printf(_("%s, %.0f ms"), device, ms);
    if (!report->measured_noise)
        return g_steal_pointer(&work);
    return g_strdup_printf(_("Noise: luma %.4f, chroma %.4f. %s"), report->noise_luma,
                           report->noise_chroma, work);
}

static void show_job(TsPreview *preview, const Job *job)
{
    TsPicture *shown = job->order.settings ? &preview->canvas.after : &preview->canvas.before;
    ts_picture_clear(shown);
    *shown = job->picture;
    gtk_widget_queue_draw(preview->canvas.widget);
    if (job->order.settings) {
        g_autofree char *bytes = describe_outcome(job); /* a long reason may end in mid-character */
        g_autofree char *outcome = g_utf8_make_valid(bytes, -1);
        gtk_label_set_text(GTK_LABEL(preview->status), outcome);
        gtk_widget_set_tooltip_text(preview->status, outcome);
    }
}

static void finish_job(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *task, void *data)
{
    TsPreview *preview = data;
    g_autofree Job *job = g_steal_pointer(&preview->job);
    g_clear_handle_id(&preview->grace_timer, g_source_remove);
    if (job->status != TS_CANCELLED)
        show_job(preview, job);
    g_object_unref(job->order.cancellable);
    ts_settings_clear(&job->settings);
    start_next_job(preview);
}

/* No job is running, so GIMP can be spoken to. */
static bool fetch_map(TsPreview *preview, TsError *error)
{
    int index = ts_map_index(preview->settings.filter);
    int id = index < 0 ? 0 : (int)preview->settings.values[index].number;
    if (index < 0 || (preview->map.pixels && id == preview->map_id))
        return true;
    g_clear_object(&preview->map.pixels);
    preview->map_id = id;
    return preview->subject->load_map(preview->subject, id, &preview->map, error);
}

static bool has_map(const TsPreview *preview)
{
    return preview->settings.filter && ts_map_index(preview->settings.filter) >= 0 &&
           preview->map.pixels;
}

static void start_job(TsPreview *preview, bool is_filtered)
{
    Job *job = preview->job = g_new0(Job, 1);
    job->settings = ts_settings_copy(&preview->settings);
    if (is_filtered && preview->settings.filter && !fetch_map(preview, &job->report.reason))
        job->status = TS_FAILED;
    job->order = (TsPictureOrder){
        .subject = preview->subject,
        .viewport = preview->viewport,
        .space = gimp_widget_get_render_space(preview->widget, preview->colour_config),
        .settings = is_filtered ? &job->settings : NULL,
        .map = preview->map,
        .marks_sharp = has_map(preview) &&
                       gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(preview->marks_sharp)),
        .memo = &preview->memo,
        .cancellable = g_cancellable_new(),
    };
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_job, preview);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, run_job);
}

/* The plain layer comes first: it is quick, and fills what panning uncovers. */
static void start_next_job(TsPreview *preview)
{
    if (preview->needs_before) {
        preview->needs_before = false;
        start_job(preview, false);
    } else if (preview->needs_after) {
        preview->needs_after = false;
        start_job(preview, true);
    }
    g_object_set(preview->spinner, "active", preview->job != NULL, NULL);
}

static gboolean drop_job(void *data)
{
    TsPreview *preview = data;
    preview->grace_timer = 0;
    g_cancellable_cancel(preview->job->order.cancellable);
    return G_SOURCE_REMOVE;
}

static void catch_up(TsPreview *preview)
{
    if (gegl_rectangle_is_empty(&preview->viewport.area))
        return;
    if (!preview->job) {
        start_next_job(preview);
        return;
    }
    bool is_stale = preview->needs_before || preview->job->order.settings;
    if (is_stale && !preview->grace_timer)
        preview->grace_timer = g_timeout_add(GRACE_MS, drop_job, preview);
}

static void follow_canvas(void *data)
{
    TsPreview *preview = data;
    TsViewport viewport = ts_canvas_viewport(&preview->canvas);
    if (ts_viewport_equal(viewport, preview->viewport))
        return;
    preview->viewport = viewport;
    preview->needs_before = preview->needs_after = true;
    catch_up(preview);
}

static void filter_again(TsPreview *preview)
{
    preview->needs_after = true;
    catch_up(preview);
}

double ts_preview_clicked_depth(const TsPreview *preview)
{
    return ts_focus_depth_at(&preview->map, preview->canvas.clicked_x, preview->canvas.clicked_y);
}

static void follow_click(void *data)
{
    const TsPreview *preview = data;
    if (has_map(preview) && !isnan(ts_preview_clicked_depth(preview)))
        ts_notify(&preview->focused);
}

static GtkWidget *marks_sharp_new(TsPreview *preview)
{
    GtkWidget *button = gtk_check_button_new_with_label(_("Mark what is sharp"));
    gimp_help_set_help_data(
        button, _("Tints it green, in the preview alone. Click the preview to focus there."), NULL);
    gtk_widget_set_no_show_all(button, TRUE);
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(filter_again), preview);
    return button;
}

void ts_preview_show(TsPreview *preview, const TsSettings *settings)
{
    ts_settings_clear(&preview->settings);
    preview->settings = ts_settings_copy(settings);
    gtk_widget_set_visible(preview->marks_sharp, ts_map_index(settings->filter) >= 0);
    filter_again(preview);
}

static GtkWidget *status_line_new(TsPreview *preview)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    preview->status =
        g_object_new(GTK_TYPE_LABEL, "label", _("Computing the preview…"), "xalign", 0.0, "hexpand",
                     TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    atk_object_set_role(gtk_widget_get_accessible(preview->status), ATK_ROLE_STATUSBAR);
    preview->spinner = gtk_spinner_new();
    ts_widget_describe(preview->spinner, _("Computing the preview"), NULL);
    ts_box_add(line, preview->status);
    ts_box_add(line, preview->spinner);
    return line;
}

TsPreview *ts_preview_new(const TsSubject *subject, TsListener focused)
{
    TsPreview *preview = g_new0(TsPreview, 1);
    preview->subject = subject;
    preview->colour_config = gimp_get_color_configuration();
    ts_canvas_init(&preview->canvas, subject, (TsListener){follow_canvas, preview});
    preview->canvas.clicked = (TsListener){follow_click, preview};
    preview->focused = focused;
    preview->marks_sharp = marks_sharp_new(preview);
    ts_canvas_connect_input(&preview->canvas);

    preview->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    ts_box_add(preview->widget, preview->canvas.widget);
    ts_box_add(preview->widget, ts_canvas_buttons_new(&preview->canvas, preview->marks_sharp));
    ts_box_add(preview->widget, status_line_new(preview));
    return preview;
}

GtkWidget *ts_preview_widget(const TsPreview *preview)
{
    return preview->widget;
}

void ts_preview_free(TsPreview *preview)
{
    while (preview->job) {
        preview->needs_before = preview->needs_after = false;
        g_cancellable_cancel(preview->job->order.cancellable);
        g_main_context_iteration(NULL, TRUE);
    }
    gtk_widget_destroy(preview->widget);
    ts_canvas_clear(&preview->canvas);
    ts_settings_clear(&preview->settings);
    g_clear_object(&preview->map.pixels);
    ts_memo_clear(&preview->memo);
    g_clear_object(&preview->colour_config);
    g_free(preview);
}
