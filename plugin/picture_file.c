#include "plugin/picture_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "batch/file_types.h"
#include "batch/truncation.h"
#include "plugin/layers.h"
#include "recipes/refusal.h"

bool ts_refuse_for_gimp(const char *what, GError **error)
{
    return ts_refuse(error, "%s: %s", what, gimp_pdb_get_last_error(gimp_get_pdb()));
}

static bool load(const char *input, GimpImage **image, GError **error)
{
    g_autofree char *path = realpath(input, NULL);
    if (!path || g_access(path, R_OK) != 0)
        return ts_refuse(error, "%s", g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ts_refuse(error, "not a regular file");
    if (ts_file_is_truncated(path))
        return ts_refuse(error, "the file is cut short");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    *image = gimp_file_load(GIMP_RUN_NONINTERACTIVE, file);
    return *image || ts_refuse_for_gimp("GIMP cannot open it", error);
}

static bool is_whole_picture(GimpImage *image, GimpLayer *layer)
{
    GeglRectangle canvas = ts_canvas_bounds(image);
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(layer));
    return gegl_rectangle_equal(&bounds, &canvas) && gimp_item_get_visible(GIMP_ITEM(layer)) &&
           gimp_layer_get_opacity(layer) == 100 && !gimp_layer_get_mask(layer);
}

/* The only layer, or a new one with what a document shows. */
static bool find_source(GimpImage *image, const char *input, GimpLayer **source, GError **error)
{
    g_autofree GimpLayer **layers = gimp_image_get_layers(image);
    size_t count = gimp_core_object_array_get_length((GObject **)layers);
    const TsFileType *type = ts_file_type_find(ts_path_extension(input));
    bool is_document = type && type->is_document;
    if (count == 1 && (!is_document || is_whole_picture(image, *layers))) {
        *source = *layers;
        return true;
    }
    if (!is_document)
        return ts_refuse(error, "it has %zu frames or pages, and a batch takes single pictures",
                         count);
    *source = gimp_layer_new_from_visible(image, image, "Visible");
    return (*source && gimp_image_insert_layer(image, *source, NULL, 0)) ||
           ts_refuse_for_gimp("GIMP cannot merge its layers", error);
}

bool ts_picture_open(const char *input, GimpImage **image, GimpLayer **source, GError **error)
{
    if (!load(input, image, error))
        return false;
    gimp_image_undo_disable(*image);
    gimp_selection_none(*image);
    if (gimp_image_get_base_type(*image) == GIMP_INDEXED)
        gimp_image_convert_rgb(*image);
    return find_source(*image, input, source, error);
}
