#include "ui/values.h"

#include <math.h>

#include "gegl/formats.h"
#include "ui/look.h"

/* 0 for floats. */
static double largest_code(const Babl *format)
{
    const char *type = babl_get_name(babl_format_get_type(format, 0));
    return *type == 'u' ? exp2(g_ascii_strtod(type + 1, NULL)) - 1 : 0;
}

char *ts_value_text(const Babl *format, double value)
{
    double white = largest_code(format);
    return white > 0 ? g_strdup_printf("%.0f", value * white) : g_strdup_printf("%.6g", value);
}

static float coverage_at(const TsSubject *subject, GeglRectangle pixel)
{
    float coverage = 1;
    if (subject->selection)
        gegl_buffer_get(subject->selection, &pixel, 1, babl_format("Y float"), &coverage,
                        GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    return coverage;
}

char *ts_pixel_text(const TsSubject *subject, GeglBuffer *result, int x, int y)
{
    GeglRectangle pixel = {x, y, 1, 1};
    float coverage = result ? coverage_at(subject, pixel) : 0;
    TsLook source = {subject->layer}, shown = {coverage > 0 ? result : subject->layer};
    const Babl *format = gegl_buffer_get_format(shown.buffer);
    const Babl *stored = ts_format_as_stored(format, TS_F64);
    double values[4];
    if (coverage > 0 && coverage < 1)
        ts_look_read_mixed(&source, &shown, subject->selection, pixel, 1, stored, values);
    else
        ts_look_read(&shown, pixel, 1, stored, values);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int channel = 0; channel < babl_format_get_n_components(stored); channel++) {
        g_autofree char *text = ts_value_text(format, values[channel]);
        g_strv_builder_add(builder, text);
    }
    g_auto(GStrv) texts = g_strv_builder_end(builder);
    return g_strjoinv("  ", texts);
}
