#include "gegl/formats.h"

#include <glib.h>

/* A format's name, taken apart. */
typedef struct {
    bool grey, alpha;
    const char *curve; /* babl's mark: none for linear, ' for the profile's, ~ for sRGB's */
    const char *type;
    const Babl *space;
} Parts;

static const char *const type_names[] = {
    [TS_U8] = "u8", [TS_U16] = "u16", [TS_F32] = "float", [TS_U32] = "u32", [TS_F64] = "double",
};

static Parts take_apart(const Babl *format)
{
    BablModelFlag flags = babl_get_model_flags(format);
    Parts parts = {
        .grey = flags & BABL_MODEL_FLAG_GRAY,
        .alpha = babl_format_has_alpha(format),
        .curve = "",
        .type = babl_get_name(babl_format_get_type(format, 0)),
        .space = babl_format_get_space(format),
    };
    if (babl_format_is_palette(format))
        return (Parts){.alpha = parts.alpha, .curve = "'", .type = "u8", .space = parts.space};
    if (!(flags & (BABL_MODEL_FLAG_GRAY | BABL_MODEL_FLAG_RGB)))
        return (Parts){.alpha = parts.alpha, .curve = "", .type = "float"};
    if (flags & BABL_MODEL_FLAG_ASSOCIATED)
        parts.type = "float";
    if (flags & BABL_MODEL_FLAG_NONLINEAR)
        parts.curve = "'";
    if (flags & BABL_MODEL_FLAG_PERCEPTUAL)
        parts.curve = "~";
    return parts;
}

static const Babl *put_together(Parts parts)
{
    const char *curve = parts.curve, *alpha = parts.alpha ? "A" : "";
    g_autofree char *name =
        parts.grey ? g_strdup_printf("Y%s%s %s", curve, alpha, parts.type)
                   : g_strdup_printf("R%sG%sB%s%s %s", curve, curve, curve, alpha, parts.type);
    return babl_format_with_space(name, parts.space);
}

/* `name` is "linear" or "sRGB". */
static bool has_curve(Parts parts, const char *name)
{
    if (*parts.curve != '\'')
        return g_str_equal(name, *parts.curve == '~' ? "sRGB" : "linear");
    const Babl *red, *green, *blue;
    babl_space_get(parts.space, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &red, &green,
                   &blue);
    return red == babl_trc(name) && (parts.grey || (green == red && blue == red));
}

static TsSample sample_for(const char *type, bool wide)
{
    for (TsSample sample = 0; sample <= (wide ? TS_F64 : TS_F32); sample++)
        if (g_str_equal(type, type_names[sample]))
            return sample;
    return TS_F32;
}

double ts_format_power(const Babl *layer, TsLight light)
{
    Parts parts = take_apart(layer);
    bool decodes = light != TS_LIGHT_STORED && *parts.curve == '\'';
    return decodes ? babl_space_get_gamma(parts.space) : 0;
}

const Babl *ts_format_for_engine(const Babl *layer, TsLight light, bool wide, TsFormat *described)
{
    Parts parts = take_apart(layer);
    bool has_power = ts_format_power(layer, light) > 0;
    if (light != TS_LIGHT_STORED && !has_curve(parts, "linear") && !has_curve(parts, "sRGB")) {
        if (!has_power)
            parts.curve = light == TS_LIGHT_LINEAR ? "" : "~";
        parts.type = "float";
    }
    *described = (TsFormat){
        .sample = sample_for(parts.type, wide),
        .channels = (parts.grey ? 1 : 3) + parts.alpha,
        .curve = has_power || has_curve(parts, "linear") ? TS_CURVE_LINEAR : TS_CURVE_SRGB,
    };
    parts.type = type_names[described->sample];
    return put_together(parts);
}

const Babl *ts_format_in_colour(const Babl *grey, TsCurve curve)
{
    Parts parts = take_apart(grey);
    parts.curve = curve == TS_CURVE_LINEAR ? "" : "'";
    parts.grey = false;
    parts.space = NULL; /* a grey profile has no primaries */
    return put_together(parts);
}

const Babl *ts_format_as_stored(const Babl *layer, TsSample sample)
{
    Parts parts = take_apart(layer);
    parts.type = type_names[sample];
    return put_together(parts);
}

TsLight ts_format_light(const Babl *layer)
{
    Parts parts = take_apart(layer);
    if (has_curve(parts, "linear"))
        return TS_LIGHT_LINEAR;
    return has_curve(parts, "sRGB") ? TS_LIGHT_PERCEPTUAL : TS_LIGHT_STORED;
}
