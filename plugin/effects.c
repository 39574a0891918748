#include "plugin/effects.h"

#include "gegl/formats.h"
#include "gegl/operation.h"
#include "gegl/properties.h"
#include "plugin/calls.h"

static bool append(GimpDrawable *layer, TsSettings step)
{
    /* Above another effect, even one that is added later, `stored` would mean linear light. */
    if (ts_param_index(step.filter, "light") >= 0 && ts_get_light(&step) == TS_LIGHT_STORED)
        ts_set_number(&step, "light", ts_format_light(gimp_drawable_get_format(layer)));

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
