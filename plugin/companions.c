#include "plugin/companions.h"

#include "gegl/translation.h"
#include "plugin/files/load.h"
#include "plugin/scratch.h"

static bool copy_in_place(GimpDrawable *drawable, GeglRectangle source, TsCompanionLayer *copy)
{
    *copy = (TsCompanionLayer){ts_scratch_copy(drawable), ts_drawable_bounds(drawable)};
    copy->place.x -= source.x;
    copy->place.y -= source.y;
    return copy->layer != NULL;
}

static bool check_map(int id, TsError *error)
{
    if (id == 0)
        return ts_fail(error, _("There is no map: choose a layer, mask or channel"));
    if (!gimp_item_id_is_drawable(id))
        return ts_fail(error, _("The map has been deleted"));
    GimpItem *item = gimp_item_get_by_id(id);
    g_autofree char *name = gimp_item_get_name(item);
    if (!ts_drawable_is_in_image(GIMP_DRAWABLE(item)))
        return ts_fail(error, _("The map “%s” has not been added to an image"), name);
    if (gimp_drawable_is_indexed(GIMP_DRAWABLE(item)))
        return ts_fail(error, _("The map “%s” is indexed: convert it to greyscale first"), name);
    return true;
}

static bool load_map(const char *path, GeglRectangle bounds, TsCompanionLayer *copy, TsError *error)
{
    g_auto(TsFilePicture) picture = {0};
    g_autoptr(GError) reason = NULL;
    *copy = (TsCompanionLayer){.place = {0, 0, bounds.width, bounds.height}};
    if (ts_file_picture_load(path, &picture, &reason))
        copy->layer = ts_scratch_copy(GIMP_DRAWABLE(picture.layer));
    else
        ts_fail(error, "the map '%.120s': %s", path, reason->message);
    return copy->layer != NULL;
}

bool ts_companion_of_map(TsValue map, GeglRectangle bounds, TsCompanionLayer *copy, TsError *error)
{
    int id = (int)map.number;
    if (id == 0 && map.text && *map.text)
        return load_map(map.text, bounds, copy, error);
    return check_map(id, error) && copy_in_place(gimp_drawable_get_by_id(id), bounds, copy);
}

bool ts_companions_copy(const TsSettings *settings, GimpImage *image, GeglRectangle bounds,
                        TsCompanionLayer copies[TS_MAX_INPUTS], TsError *error)
{
    int map = ts_map_index(settings->filter);
    if (map >= 0 &&
        !ts_companion_of_map(settings->values[map], bounds, &copies[TS_MAP_PORT], error))
        return false;
    return !ts_ignores_outside(settings) || gimp_selection_is_empty(image) ||
           copy_in_place(GIMP_DRAWABLE(gimp_image_get_selection(image)), bounds,
                         &copies[TS_SELECTION_PORT]);
}
