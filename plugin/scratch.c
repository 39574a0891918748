#include "plugin/scratch.h"

#include "os/processes.h"
#include "plugin/hand_over.h"

/* A parasite that holds the id of the process that made the image, which Cancel may kill. */
#define SCRATCH_TAG "tessera-scratch"

/* Layers need no canvas under them, and GIMP has less to keep up to date without one. */
static GimpImage *one_pixel_image_new(GimpImage *like, GimpImageBaseType type,
                                      GimpPrecision precision)
{
    GimpImage *image = gimp_image_new_with_precision(1, 1, type, precision);
    gimp_image_undo_disable(image);
    double across, down;
    gimp_image_get_resolution(like, &across, &down);
    gimp_image_set_resolution(image, across, down);
    return image;
}

static void attach(GimpImage *image, const char *name, guint32 flags, const void *data, size_t size)
{
    GimpParasite *parasite = gimp_parasite_new(name, flags, size, data);
    gimp_image_attach_parasite(image, parasite);
    gimp_parasite_free(parasite);
}

/* gimp_image_set_color_profile starts a progress bar that it never ends, and that has no Cancel. */
static void set_profile(GimpImage *empty, GimpColorProfile *profile)
{
    gsize size;
    const guint8 *data = gimp_color_profile_get_icc_profile(profile, &size);
    attach(empty, "icc-profile", GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, data, size);
}

static GimpImage *colours_like(GimpImage *like, GimpImageBaseType type)
{
    GimpImage *image = one_pixel_image_new(like, type, gimp_image_get_precision(like));
    g_autoptr(GimpColorProfile) profile = gimp_image_get_color_profile(like);
    if (profile && type == gimp_image_get_base_type(like))
        set_profile(image, profile);
    return image;
}

static bool match_canvas(GimpImage *image, GimpImage *like)
{
    return gimp_image_resize(image, gimp_image_get_width(like), gimp_image_get_height(like), 0, 0);
}

GimpImage *ts_image_new_like(GimpImage *like, GimpImageBaseType type)
{
    GimpImage *image = colours_like(like, type);
    match_canvas(image, like);
    gimp_image_set_unit(image, gimp_image_get_unit(like));
    return image;
}

static GimpImage *tag(GimpImage *image)
{
    g_autofree char *owner = g_strdup_printf("%d", ts_process_id());
    attach(image, SCRATCH_TAG, 0, owner, strlen(owner) + 1);
    return image;
}

GimpImage *ts_scratch_new(GimpImage *like, GimpImageBaseType type)
{
    return tag(colours_like(like, type));
}

GimpDrawable *ts_scratch_speck(void)
{
    GimpImage *image = tag(gimp_image_new(1, 1, GIMP_GRAY));
    return GIMP_DRAWABLE(ts_layer_add(image, GEGL_RECTANGLE(0, 0, 1, 1), false));
}

static bool is_disposable(GimpImage *image)
{
    g_auto(GStrv) names = gimp_image_get_parasite_list(image);
    if (!names || !g_strv_contains((const char *const *)names, SCRATCH_TAG))
        return false;
    GimpParasite *parasite = gimp_image_get_parasite(image, SCRATCH_TAG);
    if (!parasite)
        return false;
    guint32 size;
    const char *data = gimp_parasite_get_data(parasite, &size);
    g_autofree char *text = g_strndup(data, size);
    gimp_parasite_free(parasite);
    int owner = text ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
    return owner > 0 && (owner == ts_process_id() || ts_process_has_ended(owner));
}

void ts_scratch_delete_all(void)
{
    g_autofree GimpImage **images = gimp_get_images();
    for (GimpImage **image = images; image && *image; image++)
        if (is_disposable(*image))
            gimp_image_delete(*image);
}

/* Masks and channels have no profile, and may be linear in an image that is not. */
static GimpImage *scratch_for_channel(GimpDrawable *channel)
{
    GimpImage *image = gimp_item_get_image(GIMP_ITEM(channel));
    bool linear = babl_get_model_flags(gimp_drawable_get_format(channel)) & BABL_MODEL_FLAG_LINEAR;
    /* GIMP numbers a precision by its sample type, in hundreds, plus its curve. */
    int type = (int)gimp_image_get_precision(image) / 100 * 100;
    int curve = linear ? 0 : GIMP_PRECISION_U8_NON_LINEAR - GIMP_PRECISION_U8_LINEAR;
    return tag(one_pixel_image_new(image, GIMP_GRAY, type + curve));
}

/* Whatever a copy inherits that is not its pixels. */
static void reset_attributes(GimpLayer *layer)
{
    GimpItem *item = GIMP_ITEM(layer);
    gimp_item_set_lock_content(item, FALSE);
    gimp_item_set_lock_position(item, FALSE);
    gimp_item_set_lock_visibility(item, FALSE);
    if (gimp_layer_get_lock_alpha(layer))
        gimp_layer_set_lock_alpha(layer, FALSE);
    gimp_item_set_visible(item, TRUE);
    gimp_item_set_color_tag(item, GIMP_COLOR_TAG_NONE);
    gimp_layer_set_opacity(layer, 100);
    gimp_layer_set_mode(layer, GIMP_LAYER_MODE_NORMAL);
    gimp_layer_set_composite_mode(layer, GIMP_LAYER_COMPOSITE_AUTO);
    gimp_layer_set_composite_space(layer, GIMP_LAYER_COLOR_SPACE_AUTO);
    if (gimp_layer_get_mask(layer))
        gimp_layer_remove_mask(layer, GIMP_MASK_DISCARD);
    g_auto(GStrv) parasites = gimp_item_get_parasite_list(item);
    for (char **name = parasites; name && *name; name++)
        gimp_item_detach_parasite(item, *name);
}

/* Merging a group is how GIMP turns any kind of layer into pixels, in one call however long. */
static GimpLayer *merge(GimpImage *scratch, GimpLayer *layer)
{
    if (ts_is_plain_layer(GIMP_DRAWABLE(layer)))
        return gimp_drawable_merge_filters(GIMP_DRAWABLE(layer)) ? layer : NULL;
    GimpGroupLayer *group = gimp_group_layer_new(scratch, NULL);
    gimp_image_insert_layer(scratch, GIMP_LAYER(group), NULL, 0);
    gimp_image_reorder_item(scratch, GIMP_ITEM(layer), GIMP_ITEM(group), 0);
    return gimp_group_layer_merge(group);
}

static GimpLayer *rasterise(GimpLayer *layer)
{
    if (ts_is_plain_layer(GIMP_DRAWABLE(layer)) && !ts_has_effects(GIMP_DRAWABLE(layer)))
        return layer;
    GimpImage *scratch = gimp_item_get_image(GIMP_ITEM(layer));
    TsReport report;
    GimpLayer *rendered = ts_hand_over_rendering(layer, &report);
    if (!rendered)
        return merge(scratch, layer);
    gimp_image_remove_layer(scratch, layer); /* and its effects' caches */
    return rendered;
}

static GimpLayer *adopt(GimpImage *scratch, GimpLayer *copy)
{
    if (!copy || !gimp_image_insert_layer(scratch, copy, NULL, 0))
        return NULL;
    reset_attributes(copy);
    return copy;
}

static GimpLayer *duplicate(GimpDrawable *drawable)
{
    GimpImage *image = gimp_item_get_image(GIMP_ITEM(drawable));
    GimpImage *scratch = GIMP_IS_LAYER(drawable)
                             ? ts_scratch_new(image, gimp_image_get_base_type(image))
                             : scratch_for_channel(drawable);
    return adopt(scratch, gimp_layer_new_from_drawable(drawable, scratch));
}

GimpLayer *ts_scratch_copy(GimpDrawable *drawable)
{
    GimpLayer *copy = duplicate(drawable);
    copy = copy ? rasterise(copy) : NULL;
    /* Effects may have reached past the layer. */
    return copy && ts_layer_set_bounds(copy, ts_drawable_bounds(drawable)) ? copy : NULL;
}

GimpLayer *ts_scratch_copy_bare(GimpDrawable *drawable)
{
    GimpLayer *copy = duplicate(drawable);
    g_autofree GimpDrawableFilter **effects =
        copy ? gimp_drawable_get_filters(GIMP_DRAWABLE(copy)) : NULL;
    for (GimpDrawableFilter **effect = effects; effect && *effect; effect++)
        if (!gimp_drawable_filter_delete(*effect))
            return NULL;
    return copy;
}

GimpLayer *ts_scratch_copy_visible(GimpImage *image)
{
    GimpImage *scratch = ts_scratch_new(image, gimp_image_get_base_type(image));
    return adopt(scratch, gimp_layer_new_from_visible(image, scratch, NULL));
}

static bool add_mask(GimpLayer *layer, GimpAddMaskType type)
{
    GimpLayerMask *mask = gimp_layer_create_mask(layer, type);
    return mask && gimp_layer_add_mask(layer, mask);
}

/* A selection crosses between images, without the tile pipe, as the mask of an empty layer. */
static bool copy_selection(GimpImage *from, GimpImage *to, const GeglRectangle *bounds)
{
    GimpLayer *carrier = ts_layer_new(from, bounds, true);
    if (!carrier)
        return false;
    GimpLayer *arrived = add_mask(carrier, GIMP_ADD_MASK_SELECTION)
                             ? gimp_layer_new_from_drawable(GIMP_DRAWABLE(carrier), to)
                             : NULL;
    gimp_item_delete(GIMP_ITEM(carrier));
    if (!arrived || !match_canvas(to, from) || !gimp_image_insert_layer(to, arrived, NULL, 0))
        return false;
    gimp_context_push();
    gimp_context_set_feather(FALSE);
    bool selected = gimp_image_select_item(to, GIMP_CHANNEL_OP_REPLACE,
                                           GIMP_ITEM(gimp_layer_get_mask(arrived)));
    gimp_context_pop();
    return selected;
}

static bool add_selection_as_mask(GimpLayer *layer, GimpImage *image)
{
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(layer));
    return copy_selection(image, gimp_item_get_image(GIMP_ITEM(layer)), &bounds) &&
           add_mask(layer, GIMP_ADD_MASK_SELECTION);
}

bool ts_scratch_apply_selection(GimpLayer *layer, GimpImage *image)
{
    return gimp_layer_add_alpha(layer) && add_selection_as_mask(layer, image) &&
           gimp_layer_remove_mask(layer, GIMP_MASK_APPLY);
}

bool ts_scratch_mask_by_selection(GimpLayer *layer, GimpImage *image)
{
    bool masked = gimp_selection_is_empty(image) ? add_mask(layer, GIMP_ADD_MASK_WHITE)
                                                 : add_selection_as_mask(layer, image);
    /* Otherwise the next filter would work on the mask. */
    return masked && gimp_layer_set_edit_mask(layer, FALSE);
}
