#include "ui/sketch.h"

#include <math.h>

/* A sketch is made coarser until it is expected to take no longer than this, which is also how long
 * a true picture may take without one. */
static const double budget_seconds = 0.1;

/* What changes less than this, in the sketch's pixels, cannot be seen in it. */
static const double finest_size = 0.3;

enum { MOST_HALVINGS = 4, MARGIN = 32 };

/* Besides sizes, these go with a power of the scale: slopes steepen as a picture shrinks, and noise
 * evens out. */
static const struct {
    const char *filter, *key;
    double power;
} scaled_values[] = {
    {"gradient", "gain", 1}, {"laplacian", "gain", 2}, {"normal-map", "strength", 1},
    {"denoise", "noise", 1}, {"deblur", "noise", 1},
};

typedef struct {
    TsSubject subject;
    TsPictureOrder order;
    double scale;
} Sketch;

static double power_of(const TsFilter *filter, const TsParam *param)
{
    for (size_t index = 0; index < G_N_ELEMENTS(scaled_values); index++)
        if (g_str_equal(scaled_values[index].filter, filter->name) &&
            g_str_equal(scaled_values[index].key, param->key))
            return scaled_values[index].power;
    return param->in_pixels ? 1 : 0;
}

static TsSettings shrunk_settings(TsSettings settings, double scale)
{
    const TsFilter *filter = settings.filter;
    for (int index = 0; filter->params[index]; index++) {
        const TsParam *param = filter->params[index];
        double power = power_of(filter, param), *number = &settings.values[index].number;
        if (power > 0)
            *number = fmax(*number * pow(scale, power), param->min);
        if (param->type == TS_PARAM_INT)
            *number = round(*number);
    }
    int quality = ts_param_index(filter, "quality");
    if (quality >= 0)
        settings.values[quality].number = ts_choice_index(filter->params[quality], "fast");
    ts_set_number(&settings, "backend", TS_BACKEND_AUTO);
    return settings;
}

static bool is_too_fine(const TsSettings *settings, double scale)
{
    double size = 1;
    for (int index = 0; settings->filter->params[index]; index++)
        if (settings->filter->params[index]->in_pixels)
            size = fmax(size, settings->values[index].number);
    return ts_filter_keeps_tones(settings->filter) && size * scale < finest_size;
}

/* They borrow their texts. */
static GArray *shrunk_steps(const GArray *steps, double scale)
{
    GArray *shrunk = g_array_new(FALSE, FALSE, sizeof(TsPipelineStep));
    for (guint index = 0; index < steps->len; index++) {
        TsPipelineStep step = g_array_index(steps, TsPipelineStep, index);
        if (is_too_fine(&step.settings, scale))
            continue;
        step.settings = shrunk_settings(step.settings, scale);
        step.map.place = ts_rectangle_scaled(step.map.place, scale);
        g_array_append_val(shrunk, step);
    }
    return shrunk;
}

/* All that the steps get to see of the layer. */
static GeglRectangle surroundings(TsViewport viewport)
{
    GeglRectangle seen = {0}, layer = {0, 0, viewport.layer.width, viewport.layer.height};
    TsPieces pieces = ts_viewport_pieces(viewport);
    for (int index = 0; index < pieces.count; index++)
        gegl_rectangle_bounding_box(&seen, &seen, &pieces.at[index].area);
    seen = ts_rectangle_grown(seen, MARGIN);
    gegl_rectangle_intersect(&seen, &seen, &layer);
    return seen;
}

static GeglBuffer *blank_like(GeglBuffer *buffer, GeglRectangle extent)
{
    return buffer ? gegl_buffer_new(&extent, gegl_buffer_get_format(buffer)) : NULL;
}

/* Its buffers are blank as yet, which is enough for an estimate. */
static void sketch_init(Sketch *sketch, const TsPictureOrder *order, int halvings)
{
    const TsSubject *subject = order->subject;
    double share = ldexp(1, -halvings), scale = order->viewport.scale * share;
    TsViewport viewport = {ts_rectangle_scaled(order->viewport.area, share), 1,
                           ts_size_scaled(order->viewport.layer, share)};
    GeglRectangle extent = surroundings(viewport);
    sketch->scale = scale;
    sketch->subject = (TsSubject){
        .layer = blank_like(subject->layer, extent),
        .selection = blank_like(subject->selection, extent),
        .bounds = ts_rectangle_scaled(subject->bounds, scale),
    };
    sketch->order = *order;
    sketch->order.subject = &sketch->subject;
    sketch->order.pipeline =
        ts_pipeline_new(sketch->subject.layer, sketch->subject.selection, "sketch");
    sketch->order.steps = shrunk_steps(order->steps, scale);
    sketch->order.viewport = viewport;
}

static void sketch_clear(Sketch *sketch)
{
    ts_pipeline_free(sketch->order.pipeline);
    g_array_unref(sketch->order.steps);
    g_clear_object(&sketch->subject.layer);
    g_clear_object(&sketch->subject.selection);
}

static void shrink_into(GeglBuffer *shrunk, GeglBuffer *buffer, double scale)
{
    const GeglRectangle *extent = gegl_buffer_get_extent(shrunk);
    const Babl *format = gegl_buffer_get_format(shrunk);
    g_autofree void *pixels = g_malloc_n((size_t)extent->width * (size_t)extent->height,
                                         babl_format_get_bytes_per_pixel(format));
    gegl_buffer_get(buffer, extent, scale, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
    gegl_buffer_set(shrunk, extent, 0, format, pixels, GEGL_AUTO_ROWSTRIDE);
}

bool ts_sketch_is_due(const TsPictureOrder *order)
{
    return order->viewport.scale < 1 && ts_picture_estimate(order) > budget_seconds;
}

TsStatus ts_sketch_make(const TsPictureOrder *order, TsPicture *picture, TsReport *report)
{
    Sketch sketch;
    for (int halvings = 0;; halvings++) {
        sketch_init(&sketch, order, halvings);
        if (halvings == MOST_HALVINGS || ts_picture_estimate(&sketch.order) <= budget_seconds)
            break;
        sketch_clear(&sketch);
    }
    shrink_into(sketch.subject.layer, order->subject->layer, sketch.scale);
    if (sketch.subject.selection)
        shrink_into(sketch.subject.selection, order->subject->selection, sketch.scale);
    TsStatus status = ts_picture_make(&sketch.order, picture, report);
    picture->viewport.scale = sketch.scale;
    g_clear_object(&picture->result);
    sketch_clear(&sketch);
    return status;
}
