#include "plugin/subject.h"

#include "gegl/translation.h"
#include "plugin/companions.h"
#include "plugin/routes.h"
#include "plugin/scratch.h"

static void find_selection(TsSubject *subject, GimpImage *image)
{
    GeglRectangle *bounds = &subject->bounds, in_image;
    gboolean is_selected;
    int right, bottom;
    gimp_selection_bounds(image, &is_selected, &in_image.x, &in_image.y, &right, &bottom);
    *bounds = *gegl_buffer_get_extent(subject->layer);
    if (!is_selected)
        return;
    in_image.width = right - in_image.x;
    in_image.height = bottom - in_image.y;
    if (gegl_rectangle_intersect(&in_image, &in_image, &subject->on_canvas))
        *bounds =
            (GeglRectangle){in_image.x - subject->on_canvas.x, in_image.y - subject->on_canvas.y,
                            in_image.width, in_image.height};
    else
        *bounds = (GeglRectangle){0};

    /* A copy, since the user may select something else while the dialog is open. */
    g_autoptr(GeglBuffer) mask =
        gimp_drawable_get_buffer(GIMP_DRAWABLE(gimp_image_get_selection(image)));
    subject->selection =
        gegl_buffer_new(gegl_buffer_get_extent(subject->layer), gegl_buffer_get_format(mask));
    gegl_buffer_copy(mask, &in_image, GEGL_ABYSS_NONE, subject->selection, bounds);
}

static void clear_offer(gpointer offer)
{
    g_free(((TsMapOffer *)offer)->name);
}

static void offer(GArray *maps, GimpItem *item)
{
    TsMapOffer map = {gimp_item_get_id(item), gimp_item_get_name(item)};
    g_array_append_val(maps, map);
}

static void offer_all(GArray *maps, GimpItem **items) /* NOLINT(misc-no-recursion) */
{
    for (GimpItem **item = items; item && *item; item++) {
        offer(maps, *item);
        GimpLayerMask *mask = GIMP_IS_LAYER(*item) ? gimp_layer_get_mask(GIMP_LAYER(*item)) : NULL;
        if (mask)
            offer(maps, GIMP_ITEM(mask));
        if (GIMP_IS_GROUP_LAYER(*item))
            offer_all(maps, gimp_item_get_children(*item));
    }
    g_free(items);
}

static bool load_map(const TsSubject *subject, int id, TsCompanion *map, TsError *error)
{
    TsCompanionLayer copy;
    ts_fail(error, "%s", _("GIMP could not copy the map"));
    if (!ts_companion_of_map((TsValue){id}, subject->on_canvas, &copy, error))
        return false;
    *map = (TsCompanion){ts_layer_buffer(copy.layer), copy.place};
    return true;
}

static bool load_visible(const TsSubject *subject, TsSubject *visible, TsError *error)
{
    GimpImage *image = gimp_image_get_by_id(subject->image_id);
    GimpLayer *copy = image ? ts_scratch_copy_visible(image) : NULL;
    if (!copy)
        return ts_fail(error, "%s", _("GIMP could not copy the visible image"));
    *visible = *subject;
    visible->layer = ts_layer_buffer(copy);
    visible->selection = NULL;
    visible->on_canvas = *gegl_buffer_get_extent(visible->layer);
    find_selection(visible, image);
    return true;
}

bool ts_subject_init(TsSubject *subject, GimpDrawable *drawable)
{
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    GimpLayer *copy = ts_scratch_copy(drawable);
    if (!copy)
        return false;
    GimpImage *image = gimp_item_get_image(GIMP_ITEM(drawable));
    *subject = (TsSubject){
        .layer = ts_layer_buffer(copy),
        .on_canvas = ts_drawable_bounds(drawable),
        .maps = g_array_new(FALSE, FALSE, sizeof(TsMapOffer)),
        .load_map = load_map,
        .image_id = gimp_image_get_id(image),
        .load_visible = load_visible,
    };
    find_selection(subject, image);
    g_array_set_clear_func(subject->maps, clear_offer);
    offer_all(subject->maps, (GimpItem **)gimp_image_get_layers(image));
    offer_all(subject->maps, (GimpItem **)gimp_image_get_channels(image));
    return true;
}

void ts_subject_clear(TsSubject *subject)
{
    g_clear_object(&subject->layer);
    g_clear_object(&subject->selection);
    g_clear_pointer(&subject->maps, g_array_unref);
}
