#include "plugin/batch_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "batch/draft.h"
#include "batch/file_types.h"
#include "batch/truncation.h"
#include "plugin/apply.h"
#include "plugin/export.h"
#include "plugin/scratch.h"

static bool refuse_for_gimp(const char *what, GError **error)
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
    return *image || refuse_for_gimp("GIMP cannot open it", error);
}

static bool is_whole_picture(GimpImage *image, GimpLayer *layer)
{
    GeglRectangle canvas = {0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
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
           refuse_for_gimp("GIMP cannot merge its layers", error);
}

/* The image, once it is loaded, is the caller's to delete. */
static bool open_picture(const char *input, GimpImage **image, GimpLayer **source, GError **error)
{
    if (!load(input, image, error))
        return false;
    gimp_image_undo_disable(*image);
    gimp_selection_none(*image);
    if (gimp_image_get_base_type(*image) == GIMP_INDEXED)
        gimp_image_convert_rgb(*image);
    return find_source(*image, input, source, error);
}

static GimpLayer *apply_step(TsSettings step, GimpImage *image, GimpDrawable **sources,
                             GError **error)
{
    int index = ts_map_index(step.filter);
    GimpImage *map_image = NULL;
    GimpLayer *map = NULL, *result = NULL;
    if (index >= 0 && open_picture(step.values[index].text, &map_image, &map, error))
        step.values[index].number = gimp_item_get_id(GIMP_ITEM(map));
    if (index < 0 || step.values[index].number)
        result = ts_apply(&step, image, sources, GIMP_RUN_NONINTERACTIVE, error);
    else
        g_prefix_error(error, "the map '%s': ", step.values[index].text);
    if (map_image)
        gimp_image_delete(map_image);
    return result;
}

/* Colour made from grey arrives in an image of its own, which lacks the file's metadata. */
static GimpLayer *bring_back(GimpLayer *layer, GimpImage *image, GError **error)
{
    GimpImage *other = gimp_item_get_image(GIMP_ITEM(layer));
    if (other == image)
        return layer;
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(layer));
    GimpLayer *copy = gimp_image_convert_rgb(image)
                          ? gimp_layer_new_from_drawable(GIMP_DRAWABLE(layer), image)
                          : NULL;
    bool arrived = (copy && gimp_image_insert_layer(image, copy, NULL, 0) &&
                    gimp_item_set_name(GIMP_ITEM(copy), name)) ||
                   refuse_for_gimp("GIMP cannot convert it to RGB", error);
    gimp_image_delete(other);
    return arrived ? copy : NULL;
}

static void remove_all_but(GimpImage *image, GimpLayer *kept)
{
    g_autofree GimpLayer **layers = gimp_image_get_layers(image);
    for (GimpLayer **layer = layers; *layer; layer++)
        if (*layer != kept)
            gimp_image_remove_layer(image, *layer);
}

static bool follow(const TsRecipe *recipe, GimpImage *image, GimpLayer *layer, bool keep_layers,
                   GError **error)
{
    for (int step = 0; step < recipe->count; step++) {
        GimpDrawable *sources[] = {GIMP_DRAWABLE(layer), NULL};
        layer = apply_step(recipe->steps[step], image, sources, error);
        layer = layer ? bring_back(layer, image, error) : NULL;
        if (!layer)
            return false;
        /* The source would show through a translucent result. */
        if (keep_layers)
            gimp_item_set_visible(GIMP_ITEM(*sources), FALSE);
        else
            remove_all_but(image, layer);
    }
    return true;
}

static bool filter_into(const char *draft, const TsRecipe *recipe, const char *input,
                        GError **error)
{
    GimpImage *image = NULL;
    GimpLayer *source = NULL;
    bool written = open_picture(input, &image, &source, error) &&
                   follow(recipe, image, source, ts_path_is_xcf(draft), error) &&
                   (ts_export(image, draft) || refuse_for_gimp("GIMP cannot write it", error));
    if (image)
        gimp_image_delete(image);
    return written;
}

TsFileOutcome ts_batch_file(const TsBatch *batch, guint index, GError **error)
{
    const char *input = batch->inputs->pdata[index], *output = batch->outputs->pdata[index];
    /* Another run may have got there since the batch was planned. */
    if (!batch->force && g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return TS_FILE_SKIPPED;
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    g_autofree char *draft = ts_draft_new(output, batch->owner, error);
    if (!draft)
        return TS_FILE_FAILED;
    TsFileOutcome outcome = filter_into(draft, batch->recipe, input, error)
                                ? ts_draft_publish(draft, output, batch->force, error)
                                : TS_FILE_FAILED;
    g_unlink(draft);
    return outcome;
}
