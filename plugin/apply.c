#include "plugin/apply.h"

#include "gegl/render.h"
#include "gegl/translation.h"
#include "plugin/companions.h"
#include "plugin/layer_name.h"
#include "plugin/outputs.h"
#include "plugin/routes.h"
#include "plugin/scratch.h"

static bool check_drawable(GimpImage *image, GimpDrawable *drawable, TsError *error)
{
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(drawable));
    if (gimp_item_get_image(GIMP_ITEM(drawable)) != image)
        return ts_fail(error, _("“%s” belongs to another image"), name);
    GeglRectangle region;
    if (gimp_drawable_mask_intersect(drawable, &region.x, &region.y, &region.width, &region.height))
        return true;
    if (!ts_drawable_is_in_image(drawable))
        return ts_fail(error, _("“%s” has not been added to the image"), name);
    return ts_fail(error, _("The selection misses “%s”"), name);
}

static bool check(GimpImage *image, GimpDrawable **drawables, TsError *error)
{
    if (!drawables || !*drawables)
        return ts_fail(error, _("There is no drawable to filter: choose a layer, mask or channel"));
    if (gimp_image_get_base_type(image) == GIMP_INDEXED)
        return ts_fail(error, _("An indexed image cannot be filtered: convert it to RGB first"));
    for (GimpDrawable **drawable = drawables; *drawable; drawable++)
        if (!check_drawable(image, *drawable, error))
            return false;
    return true;
}

/* A message may have been cut short inside a character. */
static void set_error(GError **error, const TsError *reason)
{
    g_autofree char *text = g_utf8_make_valid(reason->message, -1);
    g_set_error_literal(error, GIMP_PLUG_IN_ERROR, 0, text);
}

gboolean ts_apply_check(GimpImage *image, GimpDrawable **drawables, GError **error)
{
    TsError reason;
    bool acceptable = check(image, drawables, &reason);
    if (!acceptable)
        set_error(error, &reason);
    return acceptable;
}

static bool gains_colour(const TsSettings *settings, GimpDrawable *drawable)
{
    const Babl *format = gimp_drawable_get_format(drawable);
    return babl_format_get_n_components(ts_render_result_format(settings, format)) >
           babl_format_get_n_components(format);
}

/* The finished layer or group, in a scratch image. */
static GimpLayer *make_result(const TsSettings *settings, GimpImage *image, GimpDrawable *drawable,
                              TsError *error)
{
    TsWork work = {settings};
    GeglRectangle *region = &work.region;
    gimp_drawable_mask_intersect(drawable, &region->x, &region->y, &region->width, &region->height);
    if (!ts_companions_copy(settings, drawable, work.companions, error))
        return NULL;
    work.source = ts_scratch_copy(drawable);
    if (!work.source)
        return NULL;
    work.target = gains_colour(settings, drawable) ? ts_scratch_new(image, GIMP_RGB)
                                                   : gimp_item_get_image(GIMP_ITEM(work.source));
    GimpLayer *result = ts_route_filter(&work, error);
    if (result && !gimp_selection_is_empty(image) &&
        !ts_scratch_apply_selection(ts_outputs_first(result), image))
        return NULL;
    return result;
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
static bool deliver(GimpLayer **layers, const TsSettings *settings, GimpDrawable **sources,
                    GimpImage *home)
{
    if (!copy_home(layers, home))
        return false;
    gimp_image_undo_group_start(home);
    for (int index = 0; layers[index]; index++) {
        g_autofree char *source_name = gimp_item_get_name(GIMP_ITEM(sources[index]));
        g_autofree char *name = ts_layer_name(source_name, settings);
        gimp_item_set_name(GIMP_ITEM(layers[index]), name);
        insert_above(home, layers[index], GIMP_ITEM(sources[index]));
    }
    gimp_image_set_selected_layers(home, (const GimpLayer **)layers);
    gimp_image_undo_group_end(home);
    return true;
}

/* A grey image cannot hold colour. */
static bool deliver_to_new_image(GimpLayer **layers, const TsSettings *settings,
                                 GimpDrawable **sources, GimpImage *like, GimpRunMode mode)
{
    GimpImage *home = ts_image_new_like(like, GIMP_RGB);
    if (!deliver(layers, settings, sources, home)) {
        gimp_image_delete(home);
        return false;
    }
    gimp_image_undo_enable(home);
    if (mode != GIMP_RUN_NONINTERACTIVE)
        gimp_display_new(home);
    return true;
}

/* `layers` has room for one for each drawable, and a NULL. */
static bool apply(const TsSettings *settings, GimpImage *image, GimpDrawable **drawables,
                  GimpRunMode mode, GimpLayer **layers, TsError *error)
{
    for (int index = 0; drawables[index]; index++) {
        layers[index] = make_result(settings, image, drawables[index], error);
        if (!layers[index])
            return false;
    }
    if (gimp_image_get_base_type(image) == GIMP_GRAY && gains_colour(settings, *drawables))
        return deliver_to_new_image(layers, settings, drawables, image, mode);
    return deliver(layers, settings, drawables, image);
}

static GimpLayer *check_and_apply(const TsSettings *settings, GimpImage *image,
                                  GimpDrawable **drawables, GimpRunMode mode, TsError *error)
{
    if (!check(image, drawables, error) || !ts_settings_check(settings, error))
        return NULL;
    ts_scratch_delete_all();
    size_t count = gimp_core_object_array_get_length((GObject **)drawables);
    GimpLayer **layers = g_new0(GimpLayer *, count + 1);
    GimpLayer *first = apply(settings, image, drawables, mode, layers, error) ? layers[0] : NULL;
    g_free(layers);
    return first;
}

GimpLayer *ts_apply(const TsSettings *settings, GimpImage *image, GimpDrawable **drawables,
                    GimpRunMode mode, GError **error)
{
    /* Some calls may fail, such as the one that looks for the module: GIMP is not to show that. */
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    TsError reason = {0};
    GimpLayer *first = check_and_apply(settings, image, drawables, mode, &reason);
    if (!first && !*reason.message)
        ts_fail(&reason, _("GIMP could not make the layer: %s"),
                gimp_pdb_get_last_error(gimp_get_pdb()));
    if (!first)
        set_error(error, &reason);
    ts_scratch_delete_all();
    if (first && mode != GIMP_RUN_NONINTERACTIVE)
        gimp_displays_flush();
    return first;
}
