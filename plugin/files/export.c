#include "plugin/files/export.h"

#include "recipes/refusal.h"

enum { DEFAULT_QUALITY = 90 };

typedef struct {
    GimpProcedureConfig *config;
    const TsFilePicture *picture;
    const TsMetadata *metadata;
    const TsOutputFile *output;
} Export;

static bool has_alpha(const Export *export)
{
    return gimp_drawable_has_alpha(GIMP_DRAWABLE(export->picture->layer));
}

static int quality_of(const Export *export)
{
    const TsOptions *options = export->output->options;
    if (options->lossless || options->quality)
        return options->lossless ? 100 : options->quality;
    return MAX(DEFAULT_QUALITY, export->picture->contents.jpeg_quality);
}

static void set_bmp(const Export *export)
{
    g_object_set(export->config, "rgb-format", has_alpha(export) ? "rgba-8888" : "rgb-888", NULL);
}

static void set_heif(const Export *export)
{
    int bits = ts_file_picture_depth(export->picture).bits;
    bool lossless = export->output->is_lossless;
    int quality = quality_of(export);
    g_object_set(export->config, "lossless", lossless, "quality", quality, "save-bit-depth",
                 bits > 10  ? 12
                 : bits > 8 ? 10
                            : 8,
                 "pixel-format",
                 lossless                     ? "rgb"
                 : quality >= DEFAULT_QUALITY ? "yuv444"
                                              : "yuv420",
                 NULL);
}

/* Optimised codes, which a progressive file always has, take a second pass over the picture. */
static void set_jpeg(const Export *export)
{
    g_object_set(export->config, "quality", quality_of(export) / 100.0, "optimize", FALSE,
                 "progressive", export->picture->contents.is_progressive, NULL);
}

/* The distances are cjxl's from quality 30 up. GIMP's own effort is slow when lossless. */
static void set_jxl(const Export *export)
{
    bool lossless = export->output->is_lossless;
    g_object_set(export->config, "lossless", lossless, "compression",
                 0.1 + (100 - quality_of(export)) * 0.09, "speed", lossless ? "falcon" : "squirrel",
                 "save-bit-depth", ts_file_picture_depth(export->picture).bits > 8 ? 16 : 8, NULL);
}

static void set_png(const Export *export)
{
    /* zlib's default compression; GIMP's is the slowest. */
    g_object_set(export->config, "compression", 6, "save-transparent", TRUE, "bkgd", FALSE, "phys",
                 export->metadata->has_resolution, NULL);
    /* With a linear profile, the automatic format would have 16 bits. */
    static const char *const formats[2][2] = {{"rgb8", "rgba8"}, {"gray8", "graya8"}};
    bool is_grey = gimp_image_get_base_type(export->picture->image) == GIMP_GRAY;
    if (ts_file_picture_depth(export->picture).bits == 8)
        g_object_set(export->config, "format", formats[is_grey][has_alpha(export)], NULL);
}

static void set_tiff(const Export *export)
{
    const TsContents *contents = &export->picture->contents;
    g_object_set(export->config, "compression",
                 contents->tiff_compression ? contents->tiff_compression : "adobe_deflate",
                 "save-transparent-pixels", !contents->has_associated_alpha, "bigtiff",
                 export->output->is_huge, NULL);
}

/* When lossless, the quality is the effort. */
static void set_webp(const Export *export)
{
    bool lossless = export->output->is_lossless;
    g_object_set(export->config, "lossless", lossless, "quality",
                 lossless ? 50.0 : quality_of(export), NULL);
}

static const struct {
    const char *extension;
    void (*set)(const Export *);
} settings[] = {
    {"avif", set_heif}, {"bmp", set_bmp}, {"heic", set_heif}, {"jpg", set_jpeg},
    {"jxl", set_jxl},   {"png", set_png}, {"tif", set_tiff},  {"webp", set_webp},
};

static void set_if_offered(GimpProcedureConfig *config, const char *option, bool value)
{
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(config), option))
        g_object_set(config, option, value, NULL);
}

/* Linear numbers without a profile would be taken for sRGB. */
static bool needs_profile(const Export *export)
{
    g_autoptr(GimpColorProfile) own = gimp_image_get_color_profile(export->picture->image);
    TsDepth depth = ts_file_picture_depth(export->picture);
    return own || (depth.is_linear && ts_output_holds_depth(export->output, depth));
}

/* Left alone, an exporter follows the user's preferences, and adds GIMP's profile and comment. */
static void set_inclusions(const Export *export)
{
    bool tags = export->metadata->is_needed && !ts_output_has_quirk(export->output, TS_QUIRK_EXIV2);
    set_if_offered(export->config, "include-exif", tags);
    set_if_offered(export->config, "include-xmp", tags);
    set_if_offered(export->config, "include-iptc", false);
    set_if_offered(export->config, "include-thumbnail", false);
    set_if_offered(export->config, "include-color-profile", needs_profile(export));
    set_if_offered(export->config, "include-comment", export->metadata->comment);
}

static bool run(GimpProcedure *exporter, const Export *export, GFile *file)
{
    g_object_set(export->config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image",
                 export->picture->image, "file", file, NULL);
    set_inclusions(export);
    for (size_t index = 0; index < G_N_ELEMENTS(settings); index++)
        if (ts_file_type_is(export->output->type, settings[index].extension))
            settings[index].set(export);
    GimpValueArray *values = gimp_procedure_run_config(exporter, export->config);
    bool written = GIMP_VALUES_GET_ENUM(values, 0) == GIMP_PDB_SUCCESS;
    gimp_value_array_unref(values);
    return written;
}

bool ts_export(const TsFilePicture *picture, const TsMetadata *metadata, const TsOutputFile *output,
               GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(output->path);
    if (!output->type)
        return gimp_file_save(GIMP_RUN_NONINTERACTIVE, picture->image, file, NULL) ||
               ts_refuse_for_gimp("GIMP cannot write it", error);
    GimpProcedure *exporter = gimp_pdb_lookup_procedure(gimp_get_pdb(), output->type->exporter);
    if (!exporter)
        return ts_refuse(error, "this GIMP cannot write %s", output->type->name);
    g_autoptr(GimpProcedureConfig) config = gimp_procedure_create_config(exporter);
    return run(exporter, &(Export){config, picture, metadata, output}, file) ||
           ts_refuse_for_gimp("GIMP cannot write it", error);
}
