#include "plugin/new_layers.h"

#include "gegl/translation.h"
#include "plugin/chain.h"
#include "plugin/layer_name.h"
#include "plugin/outputs.h"
#include "plugin/scratch.h"

/* The finished layer or group, in a scratch image. */
static GimpLayer *make_result(const TsTask *task, GimpImage *image, GimpDrawable *source,
                              TsError *error)
{
    GimpLayer *result = ts_chain_filter(task, image, source, error);
    if (!result)
        return NULL;
    if (task->result == TS_RESULT_MASKED_LAYER)
        return ts_scratch_mask_by_selection(result, image) ? result : NULL;
    if (gimp_selection_is_empty(image))
        return result;
    return ts_scratch_apply_selection(ts_outputs_first(result), image) ? result : NULL;
}

/* Copies each result into `home`, unattached as yet. All or none. */
static bool copy_home(GimpLayer **layers, GimpImage *home)
{
    for (GimpLayer **layer = layers; *layer; layer++) {
        *layer = gimp_layer_new_from_drawable(GIMP_DRAWABLE(*layer), home);
        if (!*layer) {
            while (layer > layers)
                gimp_item_delete(GIMP_ITEM(*--layer));
            return false;
        }
    }
    return true;
}

static void insert_above(GimpImage *home, GimpLayer *layer, GimpItem *source)
{
    if (GIMP_IS_LAYER(source) && gimp_item_get_image(source) == home)
        gimp_image_insert_layer(home, layer, GIMP_LAYER(gimp_item_get_parent(source)),
                                gimp_image_get_item_position(home, source));
    else
        gimp_image_insert_layer(home, layer, NULL, 0);
}

/* Replaces the scratch layers by their copies in `home`. */
static bool deliver(GimpLayer **layers, const TsTask *task, GimpDrawable **sources, GimpImage *home)
{
    if (!copy_home(layers, home))
        return false;
    gimp_image_undo_group_start(home);
    for (int index = 0; layers[index]; index++) {
        GimpItem *source = GIMP_ITEM(sources[index]);
        g_autofree char *source_name = source ? gimp_item_get_name(source) : g_strdup(_("Visible"));
        g_autofree char *name = ts_layer_name(source_name, task);
        gimp_item_set_name(GIMP_ITEM(layers[index]), name);
        insert_above(home, layers[index], source);
    }
    gimp_image_set_selected_layers(home, (const GimpLayer **)layers);
    gimp_image_undo_group_end(home);
    return true;
}

static bool deliver_to_new_image(GimpLayer **layers, const TsTask *task, GimpDrawable **sources,
                                 GimpImage *like, GimpRunMode mode)
{
    GimpImage *home = ts_image_new_like(like, GIMP_RGB);
    if (!deliver(layers, task, sources, home)) {
        gimp_image_delete(home);
        return false;
    }
    gimp_image_undo_enable(home);
    if (mode != GIMP_RUN_NONINTERACTIVE)
        gimp_display_new(home);
    return true;
}

GimpLayer *ts_new_layers_make(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                              GimpRunMode mode, TsError *error)
{
    bool of_visible = task->source == TS_SOURCE_VISIBLE;
    GimpDrawable **sources = of_visible ? (GimpDrawable *[]){NULL} : drawables;
    size_t count = of_visible ? 1 : gimp_core_object_array_get_length((GObject **)drawables);
    g_autoptr(GPtrArray) results = g_ptr_array_new_null_terminated(count, NULL, TRUE);
    for (size_t index = 0; index < count; index++) {
        GimpLayer *result = make_result(task, image, sources[index], error);
        if (!result)
            return NULL;
        g_ptr_array_add(results, result);
    }
    GimpLayer **layers = (GimpLayer **)results->pdata;
    bool fits = gimp_image_get_base_type(image) == GIMP_RGB ||
                gimp_drawable_is_gray(GIMP_DRAWABLE(*layers));
    bool delivered = fits ? deliver(layers, task, sources, image)
                          : deliver_to_new_image(layers, task, sources, image, mode);
    return delivered ? *layers : NULL;
}
