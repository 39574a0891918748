/* HEIC and AVIF. GIMP takes the primary picture alone, and gives HDR the curve of sRGB. */
#include <libheif/heif.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(heif_has_compatible_brand) F(heif_context_alloc) F(heif_context_free) \
    F(heif_context_read_from_memory_without_copy) F(heif_context_get_number_of_top_level_images) \
    F(heif_context_get_primary_image_handle) F(heif_image_handle_release) \
    F(heif_image_handle_get_luma_bits_per_pixel) F(heif_image_handle_is_premultiplied_alpha) \
    F(heif_image_handle_get_number_of_auxiliary_images) \
    F(heif_image_handle_get_nclx_color_profile) F(heif_nclx_color_profile_free)
/* clang-format on */
TS_LIBRARY(libheif, FUNCTIONS, "libheif.so.1", "libheif.dll")

static bool has_brand(const TsProbed *file, const char *brand)
{
    return libheif.heif_has_compatible_brand(file->data, (int)MIN(file->size, 4096), brand) == 1;
}

static void read_picture(const struct heif_image_handle *picture, TsContents *contents)
{
    contents->bits = MAX(libheif.heif_image_handle_get_luma_bits_per_pixel(picture), 0);
    contents->faults.is_premultiplied = libheif.heif_image_handle_is_premultiplied_alpha(picture);
    if (libheif.heif_image_handle_get_number_of_auxiliary_images(
            picture, LIBHEIF_AUX_IMAGE_FILTER_OMIT_ALPHA))
        ts_lose(contents->losses, "its auxiliary pictures, such as a gain map or depth");
    struct heif_color_profile_nclx *coding = NULL;
    if (libheif.heif_image_handle_get_nclx_color_profile(picture, &coding).code != heif_error_Ok)
        return;
    /* Nothing marks a file as lossless, but only those have a reason to store plain RGB. */
    contents->is_lossy = coding->matrix_coefficients != heif_matrix_coefficients_RGB_GBR;
    contents->colour_coding = ts_hdr_name(coding->transfer_characteristics);
    libheif.heif_nclx_color_profile_free(coding);
}

bool ts_probe_heif(const TsProbed *file, TsContents *contents, GError **error)
{
    contents->is_lossy = true;
    if (!open_libheif(contents->losses))
        return true;
    if (has_brand(file, "avis") || has_brand(file, "msf1"))
        return ts_refuse(error, TS_ANIMATION);
    if (has_brand(file, "avif"))
        contents->type = ts_file_type_find("avif");
    if (has_brand(file, "tmap"))
        ts_lose(contents->losses, "the HDR gain map");
    struct heif_context *context = libheif.heif_context_alloc();
    struct heif_image_handle *picture = NULL;
    if (!libheif.heif_context_read_from_memory_without_copy(context, file->data, file->size, NULL)
             .code &&
        !libheif.heif_context_get_primary_image_handle(context, &picture).code) {
        read_picture(picture, contents);
        libheif.heif_image_handle_release(picture);
    }
    int count = libheif.heif_context_get_number_of_top_level_images(context);
    libheif.heif_context_free(context);
    return count <= 1 || ts_refuse(error, TS_PAGES, count);
}
