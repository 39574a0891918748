#include "plugin/files/repairs.h"

#include "plugin/files/pixels.h"
#include "plugin/layers.h"
#include "recipes/refusal.h"

/* A loader takes a page's offset for the layer's, and may leave that off the canvas. */
static void fit_canvas(const TsFilePicture *picture)
{
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(picture->layer));
    GeglRectangle canvas = {0, 0, gimp_image_get_width(picture->image),
                            gimp_image_get_height(picture->image)};
    if (gegl_rectangle_equal(&bounds, &canvas))
        return;
    /* A GIF's canvas is its picture, of which the frame may be a part. */
    if (ts_file_type_is(picture->contents.type, "gif")) {
        gimp_layer_add_alpha(picture->layer);
        gimp_layer_resize_to_image_size(picture->layer);
    } else {
        gimp_image_resize(picture->image, bounds.width, bounds.height, -bounds.x, -bounds.y);
    }
}

static void flip_back(const TsFilePicture *picture)
{
    if (picture->contents.faults.flipped_across)
        gimp_image_flip(picture->image, GIMP_ORIENTATION_HORIZONTAL);
    if (picture->contents.faults.flipped_down)
        gimp_image_flip(picture->image, GIMP_ORIENTATION_VERTICAL);
}

static GimpColorProfile *overlooked_profile(const TsFaults *faults)
{
    if (faults->profile)
        return gimp_color_profile_new_from_icc_profile(g_bytes_get_data(faults->profile, NULL),
                                                       g_bytes_get_size(faults->profile), NULL);
    const double *xy = faults->primaries.xy;
    const Babl *curve = babl_trc(faults->primaries.is_linear ? "linear" : "sRGB");
    const Babl *space = babl_space_from_chromaticities(NULL, xy[0], xy[1], xy[2], xy[3], xy[4],
                                                       xy[5], xy[6], xy[7], curve, curve, curve, 0);
    int size = 0;
    const char *profile = space ? babl_space_get_icc(space, &size) : NULL;
    return profile ? gimp_color_profile_new_from_icc_profile((const guint8 *)profile, size, NULL)
                   : NULL;
}

static void assign_profile(const TsFilePicture *picture)
{
    const TsFaults *faults = &picture->contents.faults;
    if ((!faults->profile && !faults->primaries.xy[0]) ||
        gimp_image_get_base_type(picture->image) != GIMP_RGB)
        return;
    g_autoptr(GimpColorProfile) profile = overlooked_profile(faults);
    if (!profile || !gimp_image_set_color_profile(picture->image, profile))
        ts_lose(picture->contents.losses, "the colour space (it is unsound)");
}

/* A lossy JPEG XL arrives as floats. */
static bool restore_depth(const TsFilePicture *picture)
{
    int bits = picture->contents.bits;
    if (!bits || bits > 16 || !ts_file_picture_depth(picture).is_float)
        return true;
    return gimp_image_convert_precision(picture->image, bits > 8 ? GIMP_PRECISION_U16_NON_LINEAR
                                                                 : GIMP_PRECISION_U8_NON_LINEAR);
}

static bool leave_palette(const TsFilePicture *picture)
{
    if (gimp_image_get_base_type(picture->image) != GIMP_INDEXED)
        return true;
    return gimp_image_convert_rgb(picture->image) && (!picture->contents.faults.has_false_colour ||
                                                      gimp_image_convert_grayscale(picture->image));
}

static bool repair_pixels(const TsFilePicture *picture)
{
    const TsFaults *faults = &picture->contents.faults;
    g_autoptr(GimpColorProfile) inks =
        faults->was_cmyk ? gimp_image_get_simulation_profile(picture->image) : NULL;
    if (faults->was_cmyk && !inks)
        ts_pixels_take_light_as_numbers(picture->layer);
    if (faults->is_inverted)
        ts_pixels_invert(picture->layer);
    if (faults->is_premultiplied && gimp_drawable_has_alpha(GIMP_DRAWABLE(picture->layer)) &&
        !ts_pixels_unpremultiply(picture->layer))
        ts_lose(picture->contents.losses, "the light in pixels whose alpha is 0");
    return !faults->has_false_alpha || gimp_layer_flatten(picture->layer);
}

bool ts_file_picture_repair(TsFilePicture *picture, GError **error)
{
    if (!picture->contents.is_document)
        fit_canvas(picture);
    flip_back(picture);
    if (!leave_palette(picture) || !repair_pixels(picture) || !restore_depth(picture))
        return ts_refuse_for_gimp("GIMP cannot convert it", error);
    assign_profile(picture);
    return true;
}
