#include "ui/canvas_drawing.h"

#include <math.h>

#include "gegl/translation.h"

enum { CHECK_SIZE = 8, TAG_PADDING = 4, TAG_MARGIN = 8, BAR_HEIGHT = 4, PIN_ARM = 8 };

typedef enum { LEFTWARDS = -1, RIGHTWARDS = 1, UPWARDS = -1, DOWNWARDS = 1 } Direction;

/* Marks are white on dark whatever the theme, since they lie on the picture. */
static void use_dark(cairo_t *cr)
{
    cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
}

static void use_white(cairo_t *cr)
{
    cairo_set_source_rgb(cr, 1, 1, 1);
}

static void draw_picture(const TsCanvas *canvas, const TsPicture *picture, cairo_t *cr)
{
    if (!picture->surface)
        return;
    GeglRectangle visible = ts_canvas_visible_rect(canvas), area = picture->viewport.area;
    double pixel = 1.0 / gtk_widget_get_scale_factor(canvas->widget);
    double stretch = gimp_zoom_model_get_factor(canvas->zoom) / picture->viewport.scale;
    cairo_pattern_t *checks = gimp_cairo_checkerboard_create(cr, CHECK_SIZE, NULL, NULL);

    cairo_save(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_source(cr, checks);
    cairo_scale(cr, pixel, pixel);
    cairo_translate(cr, area.x * stretch - visible.x, area.y * stretch - visible.y);
    cairo_scale(cr, stretch, stretch);
    cairo_rectangle(cr, 0, 0, area.width, area.height);
    cairo_fill_preserve(cr);
    cairo_set_source_surface(cr, picture->surface, 0, 0);
    /* Only the layer's own pixels are worth seeing as squares. */
    cairo_pattern_set_filter(cairo_get_source(cr), picture->viewport.scale < 1
                                                       ? CAIRO_FILTER_BILINEAR
                                                       : CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_pattern_destroy(checks);
}

/* It lies a margin away from (x, y), in these directions. */
static void draw_tag(const TsCanvas *canvas, const char *text, double x, double y, Direction across,
                     Direction down, cairo_t *cr)
{
    if (!text)
        return;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(canvas->widget, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * TAG_PADDING;
    height += TAG_PADDING;
    x += across == LEFTWARDS ? -TAG_MARGIN - width : TAG_MARGIN;
    y += down == UPWARDS ? -TAG_MARGIN - height : TAG_MARGIN;
    use_dark(cr);
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
    use_white(cr);
    cairo_move_to(cr, x + TAG_PADDING, y + TAG_PADDING / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void stroke_outlined(cairo_t *cr)
{
    use_dark(cr);
    cairo_set_line_width(cr, 3);
    cairo_stroke_preserve(cr);
    use_white(cr);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw_divider(const TsCanvas *canvas, int height, cairo_t *cr)
{
    double x = ts_canvas_divider_x(canvas);
    cairo_move_to(cr, x + 0.5, 0);
    cairo_line_to(cr, x + 0.5, height);
    stroke_outlined(cr);
    draw_tag(canvas, _("Before"), x, 0, LEFTWARDS, DOWNWARDS, cr);
    draw_tag(canvas, _("After"), x, 0, RIGHTWARDS, DOWNWARDS, cr);
}

/* Four arms, which leave the pixel itself in sight. */
static void draw_pin(const TsCanvas *canvas, cairo_t *cr)
{
    double x, y, gap = 2 + gimp_zoom_model_get_factor(canvas->zoom) / 2;
    ts_canvas_place_of(canvas, canvas->pin, &x, &y);
    x = floor(x) + 0.5;
    y = floor(y) + 0.5;
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, x + side * gap, y);
        cairo_rel_line_to(cr, side * PIN_ARM, 0);
        cairo_move_to(cr, x, y + side * gap);
        cairo_rel_line_to(cr, 0, side * PIN_ARM);
    }
    stroke_outlined(cr);
}

static void draw_legends(const TsCanvas *canvas, int width, int height, cairo_t *cr)
{
    const char *before = canvas->before.legend;
    const char *after = canvas->after.surface ? canvas->after.legend : before;
    draw_tag(canvas, after, width, height, LEFTWARDS, UPWARDS, cr);
    if (canvas->is_split && g_strcmp0(before, after) != 0)
        draw_tag(canvas, before, 0, height, RIGHTWARDS, UPWARDS, cr);
}

static void draw_progress(const TsCanvas *canvas, int width, cairo_t *cr)
{
    use_dark(cr);
    cairo_rectangle(cr, 0, 0, width, BAR_HEIGHT + 1);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 0.75, 0);
    cairo_rectangle(cr, 0, 0, TAG_MARGIN + round((width - TAG_MARGIN) * canvas->progress),
                    BAR_HEIGHT);
    cairo_fill(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const TsCanvas *canvas)
{
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.2); /* a shade darker than any theme */
    cairo_paint(cr);
    draw_picture(canvas, &canvas->before, cr);

    cairo_save(cr);
    cairo_rectangle(cr, canvas->is_split ? ts_canvas_divider_x(canvas) : 0, 0, width, height);
    cairo_clip(cr);
    draw_picture(canvas, &canvas->after, cr);
    cairo_restore(cr);

    if (canvas->is_split)
        draw_divider(canvas, height, cr);
    if (canvas->pin.is_set)
        draw_pin(canvas, cr);
    if (canvas->is_busy)
        draw_progress(canvas, width, cr);
    draw_legends(canvas, width, height, cr);
    draw_tag(canvas, canvas->notice, width, 0, LEFTWARDS, DOWNWARDS, cr);
    if (gtk_widget_has_visible_focus(widget))
        gtk_render_focus(gtk_widget_get_style_context(widget), cr, 0, 0, width, height);
    return GDK_EVENT_STOP;
}

void ts_canvas_connect_drawing(TsCanvas *canvas)
{
    g_signal_connect(canvas->widget, "draw", G_CALLBACK(draw), canvas);
}
