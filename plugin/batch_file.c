#include "plugin/batch_file.h"

#include <glib/gstdio.h>

#include "batch/draft.h"
#include "batch/file_types.h"
#include "plugin/apply.h"
#include "plugin/export.h"
#include "plugin/picture_file.h"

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
                   ts_refuse_for_gimp("GIMP cannot convert it to RGB", error);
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
        TsTask task = {&recipe->steps[step], 1};
        layer = GIMP_LAYER(ts_apply(&task, image, sources, GIMP_RUN_NONINTERACTIVE, error));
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
    bool written = ts_picture_open(input, &image, &source, error) &&
                   follow(recipe, image, source, ts_path_is_xcf(draft), error) &&
                   (ts_export(image, draft) || ts_refuse_for_gimp("GIMP cannot write it", error));
    if (image)
        gimp_image_delete(image);
    return written;
}

TsFileOutcome ts_batch_file(const TsBatch *batch, guint index, G_GNUC_UNUSED char **warning,
                            GError **error)
{
    const char *input = batch->inputs->pdata[index], *output = batch->outputs->pdata[index];
    /* Another run may have got there since the batch was planned. */
    if (!batch->options.force && g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return TS_FILE_SKIPPED;
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    g_autofree char *draft = ts_draft_new(output, batch->owner, error);
    if (!draft)
        return TS_FILE_FAILED;
    TsFileOutcome outcome = filter_into(draft, batch->recipe, input, error)
                                ? ts_draft_publish(draft, output, batch->options.force, error)
                                : TS_FILE_FAILED;
    g_unlink(draft);
    return outcome;
}
