#include "ui/preview.h"

#include <math.h>

#include "gegl/properties.h"
#include "ui/canvas_drawing.h"
#include "ui/canvas_input.h"
#include "ui/focus.h"
#include "ui/painter.h"
#include "ui/readouts.h"
#include "ui/view_bar.h"

/* Quicker work is not worth a sign, which would only flicker. */
enum { BUSY_TICK_MS = 150 };

struct TsPreview {
    GimpColorConfig *colour_config;
    GtkWidget *widget;
    TsCanvas canvas;
    TsViewBar bar;
    TsReadouts readouts;
    TsPainter *painter;
    TsListener focused;

    TsScene *of_layer, *of_visible, *scene;
    GArray *steps;   /* of TsPipelineStep */
    TsError problem; /* with them; empty if there is none */
    TsViewport viewport;
    double light_angle;
    bool has_judged_stretch;
    TsShown shown;
    guint busy_timer;
};

static bool has_result(const TsPreview *preview)
{
    return preview->steps->len > 0 && !*preview->problem.message;
}

static void show_values(void *data)
{
    const TsPreview *preview = data;
    ts_readouts_show_values(&preview->readouts, &preview->scene->subject, preview->shown);
}

static gboolean show_progress(void *data)
{
    const TsPreview *preview = data;
    ts_readouts_show_progress(&preview->readouts, preview->shown,
                              ts_painter_progress(preview->painter));
    return G_SOURCE_CONTINUE;
}

static void restart_busy_timer(TsPreview *preview, bool is_busy)
{
    g_clear_handle_id(&preview->busy_timer, g_source_remove);
    if (is_busy)
        preview->busy_timer = g_timeout_add(BUSY_TICK_MS, show_progress, preview);
}

static void paint_again(void *data)
{
    TsPreview *preview = data;
    ts_canvas_set_tiled(&preview->canvas, ts_view_bar_is_on(&preview->bar, TS_AID_TILED));
    preview->viewport = ts_canvas_viewport(&preview->canvas);
    if (gegl_rectangle_is_empty(&preview->viewport.area))
        return;
    TsCommission commission = {
        .scene = preview->scene,
        .steps = has_result(preview) ? preview->steps : NULL,
        .viewport = preview->viewport,
        .space = gimp_widget_get_render_space(preview->widget, preview->colour_config),
        .aids.light_angle = preview->light_angle,
    };
    for (TsAid aid = 0; aid < TS_AID_COUNT; aid++)
        commission.aids.is_on[aid] = ts_view_bar_is_on(&preview->bar, aid);
    ts_painter_commission(preview->painter, &commission);
    if (!commission.steps || !preview->busy_timer)
        restart_busy_timer(preview, commission.steps != NULL);
}

static void follow_canvas(void *data)
{
    const TsPreview *preview = data;
    if (!ts_viewport_equal(ts_canvas_viewport(&preview->canvas), preview->viewport))
        paint_again(data);
}

static void replace_picture(TsPreview *preview, TsPicture *shown, TsPicture picture)
{
    ts_picture_clear(shown);
    *shown = picture;
    gtk_widget_queue_draw(preview->canvas.widget);
}

/* Once at most, so that the user has the last word. */
static void stretch_if_unseen(TsPreview *preview)
{
    if (preview->has_judged_stretch || !preview->scene->has_range)
        return;
    preview->has_judged_stretch = true;
    if (ts_range_is_unseen(preview->scene->range))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(preview->bar.aids[TS_AID_STRETCH]), TRUE);
}

static void receive_result(TsPreview *preview, const TsPainting *painting)
{
    replace_picture(preview, &preview->canvas.after, painting->picture);
    if (painting->kind == TS_PAINT_SKETCH) {
        preview->shown = TS_SHOWN_SKETCH;
        show_progress(preview);
    } else if (painting->status != TS_OK) {
        preview->shown = TS_SHOWN_NOTHING;
        ts_readouts_show_failure(&preview->readouts, &painting->report.reason);
    } else {
        preview->shown = painting->steps == preview->steps ? TS_SHOWN_TRUE : TS_SHOWN_STALE;
        ts_readouts_show_report(&preview->readouts, &painting->report);
    }
    restart_busy_timer(preview, ts_painter_is_busy(preview->painter));
    show_values(preview);
}

static void receive(void *data, const TsPainting *painting)
{
    TsPreview *preview = data;
    TsPicture picture = painting->picture;
    if (painting->kind == TS_PAINT_BEFORE) {
        replace_picture(preview, &preview->canvas.before, picture);
        stretch_if_unseen(preview);
    } else if (has_result(preview)) {
        receive_result(preview, painting);
    } else {
        ts_picture_clear(&picture);
    }
}

double ts_preview_clicked_depth(const TsPreview *preview)
{
    const TsPipelineStep *step = ts_aid_step(TS_AID_MARKS_SHARP, preview->steps);
    TsSpot click = preview->canvas.click;
    return step && step->map.pixels && click.is_set
               ? ts_focus_depth_at(&step->map, click.x, click.y)
               : NAN;
}

static void follow_click(void *data)
{
    TsPreview *preview = data;
    if (ts_view_bar_is_on(&preview->bar, TS_AID_LIT)) {
        preview->light_angle = preview->canvas.click_angle;
        paint_again(preview);
    } else if (!isnan(ts_preview_clicked_depth(preview))) {
        ts_notify(&preview->focused);
    }
}

static bool shows_already(const TsPreview *preview, const TsSettings *steps, int count,
                          bool of_visible)
{
    bool same = has_result(preview) && count == (int)preview->steps->len &&
                of_visible == (preview->scene == preview->of_visible);
    for (int index = 0; same && index < count; index++)
        same = ts_settings_equal(&steps[index],
                                 &g_array_index(preview->steps, TsPipelineStep, index).settings);
    return same;
}

/* The painter must have stopped. If the visible image cannot be had, the layer stands in for it. */
static TsScene *fetch_scene(TsPreview *preview, bool of_visible)
{
    if (of_visible && !preview->of_visible)
        preview->of_visible = ts_scene_new_visible(&preview->of_layer->subject, &preview->problem);
    return of_visible && preview->of_visible ? preview->of_visible : preview->of_layer;
}

static void show_that_steps_changed(TsPreview *preview)
{
    if (!has_result(preview))
        replace_picture(preview, &preview->canvas.after, (TsPicture){0});
    preview->shown = preview->canvas.after.surface ? TS_SHOWN_STALE : TS_SHOWN_NOTHING;
    if (*preview->problem.message)
        ts_readouts_show_failure(&preview->readouts, &preview->problem);
    else if (preview->steps->len == 0)
        ts_readouts_show_no_steps(&preview->readouts);
    show_values(preview);
}

void ts_preview_show(TsPreview *preview, const TsSettings *steps, int count, bool of_visible)
{
    if (shows_already(preview, steps, count, of_visible))
        return;
    TsScene *last_scene = preview->scene;
    if (of_visible != (last_scene == preview->of_visible) ||
        ts_scene_lacks_maps(last_scene, steps, count))
        ts_painter_stop(preview->painter);
    preview->problem = (TsError){0};
    preview->scene = fetch_scene(preview, of_visible);
    g_array_unref(preview->steps);
    preview->steps = ts_scene_steps(preview->scene, steps, count, &preview->problem);

    ts_view_bar_offer(&preview->bar, preview->steps);
    if (preview->scene != last_scene)
        ts_canvas_set_subject(&preview->canvas, &preview->scene->subject);
    paint_again(preview);
    show_that_steps_changed(preview);
}

TsPreviewView ts_preview_get_view(const TsPreview *preview)
{
    const TsCanvas *canvas = &preview->canvas;
    return (TsPreviewView){canvas->is_fitted ? 0 : gimp_zoom_model_get_factor(canvas->zoom),
                           canvas->is_split, canvas->divider};
}

void ts_preview_set_view(TsPreview *preview, TsPreviewView view)
{
    TsCanvas *canvas = &preview->canvas;
    if (view.zoom == 0)
        ts_canvas_zoom_to_fit(canvas);
    else if (view.zoom > 0)
        gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_TO, view.zoom);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(preview->bar.split), view.is_split);
    if (!isnan(view.divider))
        ts_canvas_set_divider(canvas, view.divider);
}

TsPreview *ts_preview_new(const TsSubject *subject, TsListener focused)
{
    TsPreview *preview = g_new0(TsPreview, 1);
    preview->colour_config = gimp_get_color_configuration();
    preview->painter = ts_painter_new(receive, preview);
    preview->focused = focused;
    preview->scene = preview->of_layer = ts_scene_new(subject);
    preview->steps = ts_scene_steps(preview->scene, NULL, 0, NULL);
    preview->light_angle = -0.75 * M_PI;
    preview->shown = TS_SHOWN_NOTHING;

    TsCanvas *canvas = &preview->canvas;
    ts_canvas_init(canvas, subject);
    canvas->moved = (TsListener){follow_canvas, preview};
    canvas->probed = (TsListener){show_values, preview};
    canvas->clicked = (TsListener){follow_click, preview};
    ts_canvas_connect_drawing(canvas);
    ts_canvas_connect_input(canvas);
    ts_readouts_init(&preview->readouts, canvas);
    ts_view_bar_init(&preview->bar, canvas, (TsListener){paint_again, preview});

    preview->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING / 2);
    ts_box_add(preview->widget, canvas->widget);
    ts_box_add(preview->widget, preview->bar.widget);
    ts_box_add(preview->widget, preview->readouts.values);
    ts_box_add(preview->widget, preview->readouts.status);
    return preview;
}

GtkWidget *ts_preview_widget(const TsPreview *preview)
{
    return preview->widget;
}

void ts_preview_free(TsPreview *preview)
{
    gtk_widget_destroy(preview->widget);
    ts_painter_free(preview->painter);
    restart_busy_timer(preview, false);
    ts_canvas_clear(&preview->canvas);
    g_array_unref(preview->steps);
    g_clear_pointer(&preview->of_layer, ts_scene_free);
    g_clear_pointer(&preview->of_visible, ts_scene_free);
    g_clear_object(&preview->colour_config);
    g_free(preview);
}
