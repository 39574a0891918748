#include "plugin/files/load.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "batch/contents/inspect.h"
#include "os/files.h"
#include "plugin/files/repairs.h"
#include "plugin/layers.h"
#include "recipes/refusal.h"

/* By the file's signature: some of GIMP's loaders go by the name alone. */
static GimpImage *run_loader(const TsFilePicture *picture)
{
    g_autoptr(GFile) file = g_file_new_for_path(picture->path);
    const TsFileType *type = picture->contents.type;
    if (!picture->contents.is_misnamed || !gimp_pdb_procedure_exists(gimp_get_pdb(), type->loader))
        return gimp_file_load(GIMP_RUN_NONINTERACTIVE, file);
    GimpValueArray *values =
        gimp_procedure_run(gimp_pdb_lookup_procedure(gimp_get_pdb(), type->loader), "run-mode",
                           GIMP_RUN_NONINTERACTIVE, "file", file, NULL);
    GimpImage *image = GIMP_VALUES_GET_ENUM(values, 0) == GIMP_PDB_SUCCESS
                           ? GIMP_VALUES_GET_IMAGE(values, 1)
                           : NULL;
    gimp_value_array_unref(values);
    return image;
}

static bool load(const char *path, TsFilePicture *picture, GError **error)
{
    picture->path = ts_path_real(path);
    if (!picture->path || g_access(picture->path, R_OK) != 0)
        return ts_refuse(error, "%s", g_strerror(errno));
    if (!g_file_test(picture->path, G_FILE_TEST_IS_REGULAR))
        return ts_refuse(error, "not a regular file");
    if (!ts_contents_read(picture->path, ts_gimp_minor(), picture->is_strict, &picture->contents,
                          error))
        return false;
    picture->image = run_loader(picture);
    return picture->image || ts_refuse_for_gimp("GIMP cannot open it", error);
}

static bool is_whole_picture(GimpImage *image, GimpLayer *layer)
{
    GeglRectangle canvas = {0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(layer));
    return gegl_rectangle_equal(&bounds, &canvas) && gimp_item_get_visible(GIMP_ITEM(layer)) &&
           gimp_layer_get_opacity(layer) == 100 && !gimp_layer_get_mask(layer);
}

/* The only layer, or a new one with what a document shows. */
static bool find_layer(TsFilePicture *picture, GError **error)
{
    GimpImage *image = picture->image;
    g_autofree GimpLayer **layers = gimp_image_get_layers(image);
    size_t count = gimp_core_object_array_get_length((GObject **)layers);
    if (count == 0)
        return ts_refuse(error, "it has no layers");
    picture->layer = layers[count - 1];
    if (!picture->contents.is_document) {
        if (count > 1 && !picture->contents.faults.has_false_layers)
            return ts_refuse(error, "it has %zu frames or pages, and a batch takes single pictures",
                             count);
        if (count > 1)
            ts_file_picture_remove_other_layers(picture);
        return true;
    }
    picture->has_layers = count > 1 || gimp_item_is_group(GIMP_ITEM(*layers));
    if (count == 1 && is_whole_picture(image, *layers))
        return true;
    picture->layer = gimp_layer_new_from_visible(image, image, "Visible");
    return (picture->layer && gimp_image_insert_layer(image, picture->layer, NULL, 0)) ||
           ts_refuse_for_gimp("GIMP cannot merge its layers", error);
}

bool ts_file_picture_load(const char *path, TsFilePicture *picture, GError **error)
{
    if (!load(path, picture, error))
        return false;
    gimp_image_undo_disable(picture->image);
    if (!gimp_selection_is_empty(picture->image)) {
        ts_lose(picture->contents.losses, "the selection");
        gimp_selection_none(picture->image);
    }
    if (picture->contents.is_document && gimp_image_get_base_type(picture->image) == GIMP_INDEXED)
        gimp_image_convert_rgb(picture->image); /* what it shows may not be in the palette */
    return find_layer(picture, error) && ts_file_picture_repair(picture, error);
}
