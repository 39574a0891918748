#include "plugin/export.h"

#include <string.h>

#include "batch/file_types.h"

static void set_if_offered(GimpProcedureConfig *config, const char *option, int value)
{
    GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(config), option);
    if (spec && (G_IS_PARAM_SPEC_BOOLEAN(spec) || G_IS_PARAM_SPEC_INT(spec)))
        g_object_set(config, option, value, NULL);
}

/* Linear numbers without a profile would be taken for sRGB. */
static bool needs_profile(GimpImage *image)
{
    g_autoptr(GimpColorProfile) own = gimp_image_get_color_profile(image);
    g_autoptr(GimpColorProfile) effective = gimp_image_get_effective_color_profile(image);
    return own || gimp_color_profile_is_linear(effective);
}

/* Left alone, an exporter drops the metadata, or adds GIMP's own profile and comment. */
static void keep_what_there_is(GimpProcedureConfig *config, GimpImage *image)
{
    g_autoptr(GimpMetadata) metadata = gimp_image_get_metadata(image);
    /* Not by gexiv2's own calls: that library's name differs between GIMP 3.0 and 3.2. */
    g_autofree char *tags = metadata ? gimp_metadata_serialize(metadata) : NULL;
    set_if_offered(config, "include-exif", tags && strstr(tags, "<tag name=\"Exif."));
    set_if_offered(config, "include-xmp", tags && strstr(tags, "<tag name=\"Xmp."));
    set_if_offered(config, "include-iptc", tags && strstr(tags, "<tag name=\"Iptc."));
    set_if_offered(config, "include-color-profile", needs_profile(image));
    set_if_offered(config, "include-thumbnail", FALSE);
    g_auto(GStrv) parasites = gimp_image_get_parasite_list(image);
    set_if_offered(config, "include-comment",
                   parasites && g_strv_contains((const char *const *)parasites, "gimp-comment"));
}

static void set_png_options(GimpProcedureConfig *config, GimpImage *image)
{
    set_if_offered(config, "save-transparent", TRUE);
    set_if_offered(config, "compression", 6); /* zlib's default; GIMP's is the slowest */
    if (gimp_image_get_precision(image) != GIMP_PRECISION_U8_NON_LINEAR)
        return;
    /* With a linear profile, the automatic format would have 16 bits. */
    static const char *const formats[2][2] = {{"rgb8", "rgba8"}, {"gray8", "graya8"}};
    g_autofree GimpLayer **layers = gimp_image_get_layers(image);
    bool grey = gimp_image_get_base_type(image) == GIMP_GRAY;
    bool alpha = gimp_drawable_has_alpha(GIMP_DRAWABLE(*layers));
    g_object_set(config, "format", formats[grey][alpha], NULL);
}

bool ts_export(GimpImage *image, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    const TsFileType *type = ts_file_type_find(ts_path_extension(path));
    GimpProcedure *exporter =
        type && type->exporter ? gimp_pdb_lookup_procedure(gimp_get_pdb(), type->exporter) : NULL;
    if (!exporter)
        return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, file, NULL);

    g_autoptr(GimpProcedureConfig) config = gimp_procedure_create_config(exporter);
    g_object_set(config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file", file, NULL);
    keep_what_there_is(config, image);
    if (g_str_equal(type->extension, "png"))
        set_png_options(config, image);
    GimpValueArray *values = gimp_procedure_run_config(exporter, config);
    bool written = GIMP_VALUES_GET_ENUM(values, 0) == GIMP_PDB_SUCCESS;
    gimp_value_array_unref(values);
    return written;
}
