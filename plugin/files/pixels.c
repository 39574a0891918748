#include "plugin/files/pixels.h"

#include <math.h>

typedef void Visit(void *pixels, size_t count, void *context);

/* Reads strip by strip, and writes what the visit leaves if there is a layer to write to. */
static void pass(GimpLayer *from, const Babl *read_as, GimpLayer *to, const Babl *written_as,
                 Visit *visit, void *context)
{
    g_autoptr(GeglBuffer) source = gimp_drawable_get_buffer(GIMP_DRAWABLE(from));
    g_autoptr(GeglBuffer) target = !to          ? NULL
                                   : to == from ? g_object_ref(source)
                                                : gimp_drawable_get_buffer(GIMP_DRAWABLE(to));
    int width = gegl_buffer_get_width(source), height = gegl_buffer_get_height(source);
    int rows = (int)gimp_tile_height();
    g_autofree void *pixels =
        g_malloc_n((gsize)width * rows, babl_format_get_bytes_per_pixel(read_as));
    for (int y = 0; y < height; y += rows) {
        GeglRectangle strip = {0, y, width, MIN(rows, height - y)};
        gegl_buffer_get(source, &strip, 1, read_as, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
        if (visit)
            visit(pixels, (size_t)width * strip.height, context);
        if (target)
            gegl_buffer_set(target, &strip, 0, written_as, pixels, GEGL_AUTO_ROWSTRIDE);
    }
}

/* RGBA floats on the layer's own curve. */
static const Babl *stored_floats(GimpLayer *layer)
{
    const Babl *format = gimp_drawable_get_format(GIMP_DRAWABLE(layer));
    bool is_linear = babl_get_model_flags(format) & BABL_MODEL_FLAG_LINEAR;
    return babl_format_with_space(is_linear ? "RGBA float" : "R'G'B'A float", format);
}

static void invert(void *pixels, size_t count, void *format)
{
    guint8 *bytes = pixels;
    for (size_t index = count * babl_format_get_bytes_per_pixel(format); index--;)
        bytes[index] = ~bytes[index];
}

void ts_pixels_invert(GimpLayer *layer)
{
    const Babl *format = gimp_drawable_get_format(GIMP_DRAWABLE(layer));
    pass(layer, format, layer, format, invert, (void *)format);
}

static void unpremultiply(void *pixels, size_t count, void *context)
{
    bool *is_faithful = context;
    for (float *pixel = pixels; count--; pixel += 4)
        for (int channel = 0; channel < 3; channel++) {
            *is_faithful &= pixel[3] != 0 || pixel[channel] == 0;
            pixel[channel] = pixel[3] != 0 ? pixel[channel] / pixel[3] : 0;
        }
}

bool ts_pixels_unpremultiply(GimpLayer *layer)
{
    bool is_faithful = true;
    const Babl *format = stored_floats(layer);
    pass(layer, format, layer, format, unpremultiply, &is_faithful);
    return is_faithful;
}

void ts_pixels_copy_numbers(GimpLayer *from, GimpLayer *to)
{
    pass(from, stored_floats(from), to, stored_floats(to), NULL, NULL);
}

void ts_pixels_take_light_as_numbers(GimpLayer *layer)
{
    pass(layer, babl_format("RGBA float"), layer, babl_format("R'G'B'A float"), NULL, NULL);
}

typedef struct {
    TsSurvey survey;
    GHashTable *colours;
} Tally;

static void tally_up(void *pixels, size_t count, void *context)
{
    Tally *tally = context;
    TsSurvey *survey = &tally->survey;
    for (const float *pixel = pixels; count--; pixel += 4) {
        survey->has_clear |= pixel[3] <= 0;
        survey->has_translucent |= pixel[3] > 0 && pixel[3] < 1;
        if (pixel[3] <= 0)
            continue;
        survey->has_colour |= pixel[0] != pixel[1] || pixel[1] != pixel[2];
        if (survey->colours > 256)
            continue;
        guint colour = 0;
        for (int channel = 0; channel < 3; channel++)
            colour = colour << 8 | lrintf(255 * CLAMP(pixel[channel], 0, 1));
        survey->colours += g_hash_table_add(tally->colours, GUINT_TO_POINTER(colour));
    }
}

TsSurvey ts_pixels_survey(GimpLayer *layer)
{
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    Tally tally = {.colours = colours};
    pass(layer, stored_floats(layer), NULL, NULL, tally_up, &tally);
    return tally.survey;
}
