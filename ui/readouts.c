#include "ui/readouts.h"

#include "gegl/translation.h"
#include "ui/values.h"

/* One line, which never widens the dialog, and whose digits keep their places. */
static GtkWidget *line_new(const char *text)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "single-line-mode", TRUE,
                        "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "attributes",
                        attributes, NULL);
}

void ts_readouts_init(TsReadouts *readouts, TsCanvas *canvas)
{
    *readouts = (TsReadouts){line_new(NULL), line_new(_("Computing the preview…")), canvas};
    atk_object_set_description(gtk_widget_get_accessible(readouts->values),
                               _("The values of a pixel"));
    atk_object_set_role(gtk_widget_get_accessible(readouts->status), ATK_ROLE_STATUSBAR);
}

static char *describe_pixel(const TsPicture *picture, const TsSubject *subject, TsSpot spot,
                            TsShown shown)
{
    bool is_known = shown == TS_SHOWN_TRUE && picture->result &&
                    ts_viewport_shows(picture->viewport, spot.x, spot.y);
    g_autofree char *before = ts_pixel_text(subject, NULL, spot.x, spot.y);
    g_autofree char *after =
        is_known ? ts_pixel_text(subject, picture->result, spot.x, spot.y) : g_strdup("…");
    return g_strdup_printf(_("%d, %d    Before: %s    After: %s"), subject->on_canvas.x + spot.x,
                           subject->on_canvas.y + spot.y, before, after);
}

void ts_readouts_show_values(const TsReadouts *readouts, const TsSubject *subject, TsShown shown)
{
    TsSpot spot = ts_canvas_probe(readouts->canvas);
    g_autofree char *text =
        spot.is_set ? describe_pixel(&readouts->canvas->after, subject, spot, shown) : NULL;
    gtk_label_set_text(
        GTK_LABEL(readouts->values),
        text ? text : _("For a pixel's values, point at it, or press Ctrl+arrows in the picture"));
    gtk_widget_set_opacity(readouts->values, text ? 1 : 0.6);
}

/* A long reason may end in mid-character. */
static void show(const TsReadouts *readouts, const char *bytes, const char *notice, bool is_busy)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    gtk_label_set_text(GTK_LABEL(readouts->status), text);
    gtk_widget_set_tooltip_text(readouts->status, is_busy ? NULL : text);
    readouts->canvas->notice = notice;
    readouts->canvas->is_busy = is_busy;
    gtk_widget_queue_draw(readouts->canvas->widget);
}

void ts_readouts_show_progress(const TsReadouts *readouts, TsShown shown, double fraction)
{
    static const char *const notices[] = {
        [TS_SHOWN_TRUE] = N_("Incomplete"),
        [TS_SHOWN_STALE] = N_("Out of date"),
        [TS_SHOWN_SKETCH] = N_("Approximate"),
        [TS_SHOWN_NOTHING] = N_("Not filtered yet"),
    };
    g_autofree char *text =
        g_strdup_printf(_("%s: computing the preview, %.0f%%"), _(notices[shown]), 100 * fraction);
    readouts->canvas->progress = fraction;
    show(readouts, text, _(notices[shown]), true);
}

static char *describe_work(const TsReport *report)
{
    const char *reason = report->reason.message;
    double ms = MAX(report->total_ms - report->start_ms, 1);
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

void ts_readouts_show_report(const TsReadouts *readouts, const TsReport *report)
{
    g_autofree char *text = describe_work(report);
    show(readouts, text, NULL, false);
}

void ts_readouts_show_failure(const TsReadouts *readouts, const TsError *reason)
{
    g_autofree char *text = g_strdup_printf(_("No preview: %s"), reason->message);
    show(readouts, text, _("Not filtered"), false);
}

void ts_readouts_show_no_steps(const TsReadouts *readouts)
{
    show(readouts, _("No step is switched on"), NULL, false);
}
