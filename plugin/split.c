#include "plugin/split.h"

#include <math.h>

#include "gegl/formats.h"
#include "gegl/translation.h"
#include "plugin/routes.h"
#include "plugin/scratch.h"

/* 0 unless the samples are integers of 8 or 16 bits. */
static float top_code(const Babl *format)
{
    const Babl *type = babl_format_get_type(format, 0);
    return type == babl_type("u8") ? UINT8_MAX : type == babl_type("u16") ? UINT16_MAX : 0;
}

/* Every second difference of codes ends halfway between two. That is rounded here, because babl
 * picks its conversions by timing them, and they do not all round a half alike. */
static float high_value(float difference, float top)
{
    return top ? floorf((top + 1 + rintf(difference * top)) / 2) / top : 0.5f + difference / 2;
}

/* Linear Light computes low + 2 high - 1, so this High is always in range, unlike Grain Merge's.
 * Low takes the source's alpha, and High is clipped to it. */
static void separate(const float *source, float *low, float *high, int pixels, int channels,
                     float top)
{
    int colours = ts_colour_channels(channels);
    for (int at = 0; at < pixels * channels; at += channels) {
        for (int colour = at; colour < at + colours; colour++)
            high[colour] = high_value(source[colour] - low[colour], top);
        if (ts_has_alpha(channels)) {
            low[at + colours] = source[at + colours];
            high[at + colours] = source[at + colours] > 0 ? 1 : 0;
        }
    }
}

static void compute_high(GimpLayer *source, GimpLayer *low, GimpLayer *high)
{
    g_autoptr(GeglBuffer) source_pixels = ts_layer_buffer(source);
    g_autoptr(GeglBuffer) low_pixels = ts_layer_buffer(low);
    g_autoptr(GeglBuffer) high_pixels = ts_layer_buffer(high);
    GeglRectangle whole = ts_drawable_bounds(GIMP_DRAWABLE(source));
    GeglRectangle part = ts_drawable_bounds(GIMP_DRAWABLE(low));
    part.x -= whole.x;
    part.y -= whole.y;
    const Babl *format = ts_format_with_type(gegl_buffer_get_format(low_pixels), "float");
    bool alpha = babl_format_has_alpha(format);
    float top = top_code(gegl_buffer_get_format(low_pixels));

    GeglBufferIterator *tiles = gegl_buffer_iterator_new(high_pixels, NULL, 0, format,
                                                         GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 3);
    gegl_buffer_iterator_add(tiles, low_pixels, NULL, 0, format,
                             alpha ? GEGL_ACCESS_READWRITE : GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
    gegl_buffer_iterator_add(tiles, source_pixels, &part, 0, format, GEGL_ACCESS_READ,
                             GEGL_ABYSS_NONE);
    double done = 0;
    while (gegl_buffer_iterator_next(tiles)) {
        separate(tiles->items[2].data, tiles->items[1].data, tiles->items[0].data, tiles->length,
                 babl_format_get_n_components(format), top);
        done += tiles->length;
        gimp_progress_update(done / part.width / part.height);
    }
}

static void set_blending(GimpLayer *high)
{
    BablModelFlag flags = babl_get_model_flags(gimp_drawable_get_format(GIMP_DRAWABLE(high)));
    GimpLayerColorSpace stored = GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR;
    if (flags & BABL_MODEL_FLAG_LINEAR)
        stored = GIMP_LAYER_COLOR_SPACE_RGB_LINEAR;
    if (flags & BABL_MODEL_FLAG_PERCEPTUAL)
        stored = GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL;
    gimp_layer_set_mode(high, GIMP_LAYER_MODE_LINEAR_LIGHT);
    gimp_layer_set_blend_space(high, stored);
    gimp_layer_set_composite_space(high, stored);
    gimp_layer_set_composite_mode(high, GIMP_LAYER_COMPOSITE_CLIP_TO_BACKDROP);
}

GimpLayer *ts_split_group(GimpLayer *source, GimpLayer *low)
{
    GimpImage *scratch = gimp_item_get_image(GIMP_ITEM(low));
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(low));
    GimpLayer *high = ts_layer_add(scratch, &bounds, gimp_drawable_has_alpha(GIMP_DRAWABLE(low)));
    if (!high)
        return NULL;
    gimp_progress_init(_("Separating the detail"));
    compute_high(source, low, high);
    gimp_progress_end();
    set_blending(high);

    gimp_item_set_name(GIMP_ITEM(source), "Source"); /* it may have either name */
    gimp_item_set_name(GIMP_ITEM(low), "Low");
    gimp_item_set_name(GIMP_ITEM(high), "High");
    GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(scratch, NULL));
    bool grouped = gimp_image_insert_layer(scratch, group, NULL, 0) &&
                   gimp_image_reorder_item(scratch, GIMP_ITEM(low), GIMP_ITEM(group), 0) &&
                   gimp_image_reorder_item(scratch, GIMP_ITEM(high), GIMP_ITEM(group), 0);
    return grouped ? group : NULL;
}
