#include "plugin/effects.h"

#include <math.h>

#include "gegl/formats.h"
#include "gegl/operation.h"
#include "gegl/properties.h"
#include "plugin/calls.h"

/* Above another effect, a layer's codes come back through a curve, so that a difference of exactly
 * the threshold may seem larger. An 8-bit code is a 16-bit one too. */
static double clear_of_codes(double threshold)
{
    const double top = 65535;
    bool is_code = threshold > 0 && threshold < 1 && fabs(remainder(threshold * top, 1)) < 1e-6;
    return is_code ? threshold + 1 / (3 * top) : threshold;
}

static void keep_meaning(TsSettings *step, const Babl *layer)
{
    /* Above another effect, even one that is added later, `stored` would mean linear light. */
    if (ts_param_index(step->filter, "light") >= 0 && ts_get_light(step) == TS_LIGHT_STORED)
        ts_set_number(step, "light", ts_format_light(layer));

    const Babl *type = babl_format_get_type(layer, 0);
    bool has_codes = type == babl_type("u8") || type == babl_type("u16");
    if (has_codes && step->filter->picks_values && ts_param_index(step->filter, "threshold") >= 0)
        ts_set_number(step, "threshold", clear_of_codes(ts_get_real(step, "threshold")));
}

static bool append(GimpDrawable *layer, TsSettings step)
{
    keep_meaning(&step, gimp_drawable_get_format(layer));
    g_autofree char *operation = g_strconcat(TS_OPERATION_PREFIX, step.filter->name, NULL);
    GimpDrawableFilter *effect = gimp_drawable_filter_new(layer, operation, "");
    if (!effect)
        return false;
    ts_settings_to_object(&step, G_OBJECT(gimp_drawable_filter_get_config(effect)));
    gimp_drawable_append_filter(layer, effect);
    return ts_last_call_succeeded();
}

bool ts_effects_append(const TsTask *task, GimpImage *image, GimpDrawable **layers, TsError *error)
{
    bool appended = true;
    gimp_image_undo_group_start(image);
    for (GimpDrawable **layer = layers; *layer; layer++)
        for (int index = 0; appended && index < task->count; index++)
            appended = append(*layer, task->steps[index]) || ts_blame_gimp(error);
    gimp_image_undo_group_end(image);
    return appended;
}
