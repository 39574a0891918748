#include "plugin/batch_file.h"

#include <glib/gstdio.h>

#include "batch/draft.h"
#include "plugin/apply.h"
#include "plugin/files/load.h"
#include "plugin/files/save.h"

/* Colour made from grey arrives in an image of its own, which lacks the file's metadata. */
static bool bring_back(TsFilePicture *picture, GimpLayer *layer, GError **error)
{
    GimpImage *image = picture->image, *other = gimp_item_get_image(GIMP_ITEM(layer));
    picture->layer = layer;
    if (other == image)
        return true;
    picture->is_recoloured = true;
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(layer));
    picture->layer = gimp_image_convert_rgb(image)
                         ? gimp_layer_new_from_drawable(GIMP_DRAWABLE(layer), image)
                         : NULL;
    bool arrived = (picture->layer && gimp_image_insert_layer(image, picture->layer, NULL, 0) &&
                    gimp_item_set_name(GIMP_ITEM(picture->layer), name)) ||
                   ts_refuse_for_gimp("GIMP cannot convert it to RGB", error);
    gimp_image_delete(other);
    return arrived;
}

static bool follow(const TsRecipe *recipe, TsFilePicture *picture, bool keep_layers, GError **error)
{
    for (int step = 0; step < recipe->count; step++) {
        GimpDrawable *sources[] = {GIMP_DRAWABLE(picture->layer), NULL};
        TsTask task = {&recipe->steps[step], 1};
        GimpDrawable *result =
            ts_apply(&task, picture->image, sources, GIMP_RUN_NONINTERACTIVE, error);
        if (!result || !bring_back(picture, GIMP_LAYER(result), error))
            return false;
        picture->is_data |= g_str_equal(recipe->steps[step].filter->name, "normal-map");
        /* The source would show through a translucent result. */
        if (keep_layers)
            gimp_item_set_visible(GIMP_ITEM(*sources), FALSE);
        else
            ts_file_picture_remove_other_layers(picture);
    }
    return true;
}

static bool filter_into(const char *draft, const TsBatch *batch, const char *input,
                        TsFilePicture *picture, GError **error)
{
    return ts_file_picture_load(input, picture, error) &&
           follow(batch->recipe, picture,
                  ts_file_type_is(ts_file_picture_output_type(picture, draft), "xcf"), error) &&
           ts_file_picture_save(picture, draft, &batch->options, error);
}

TsFileOutcome ts_batch_file(const TsBatch *batch, guint index, char **warning, GError **error)
{
    const char *input = batch->inputs->pdata[index], *output = batch->outputs->pdata[index];
    /* Another run may have got there since the batch was planned. */
    if (!batch->options.force && g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return TS_FILE_SKIPPED;
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    g_autofree char *draft = ts_draft_new(output, batch->owner, error);
    if (!draft)
        return TS_FILE_FAILED;
    g_auto(TsFilePicture) picture = {.is_strict = batch->options.strict};
    TsFileOutcome outcome = filter_into(draft, batch, input, &picture, error)
                                ? ts_draft_publish(draft, output, batch->options.force, error)
                                : TS_FILE_FAILED;
    if (outcome == TS_FILE_WRITTEN)
        *warning = ts_file_picture_describe_losses(&picture);
    g_unlink(draft);
    return outcome;
}
