#include "plugin/files/save.h"

#include "plugin/files/export.h"
#include "plugin/files/fit.h"
#include "recipes/refusal.h"

const TsFileType *ts_file_picture_output_type(const TsFilePicture *picture, const char *path)
{
    const TsFileType *named = ts_file_type_find(ts_path_extension(path));
    return named ? named : picture->contents.type;
}

char *ts_file_picture_describe_losses(const TsFilePicture *picture)
{
    const GString *losses = picture->contents.losses;
    return losses->len ? g_strconcat("not carried over: ", losses->str, NULL) : NULL;
}

static bool is_tolerable(const TsFilePicture *picture, const TsOptions *options, GError **error)
{
    const GString *losses = picture->contents.losses;
    return !options->strict || !losses->len ||
           ts_refuse(error, "strict, and this cannot be carried over: %s", losses->str);
}

static bool is_huge(const TsFilePicture *picture)
{
    GimpDrawable *drawable = GIMP_DRAWABLE(picture->layer);
    double pixels = (double)gimp_drawable_get_width(drawable) * gimp_drawable_get_height(drawable);
    return pixels * gimp_drawable_get_bpp(drawable) > 4e9;
}

static TsOutputFile output_for(const TsFilePicture *picture, const char *path,
                               const TsOptions *options)
{
    const TsFileType *type = ts_file_picture_output_type(picture, path);
    TsCoding coding = type ? type->coding : TS_ALWAYS_LOSSLESS;
    bool wants_lossless = options->lossless || (!options->quality && !picture->contents.is_lossy);
    if (options->lossless && coding == TS_ALWAYS_LOSSY)
        ts_lose(picture->contents.losses, "the exact pixels (%s is never lossless)", type->name);
    return (TsOutputFile){
        path,
        type,
        options,
        .is_lossless = coding == TS_LOSSY_OR_NOT ? wants_lossless : coding == TS_ALWAYS_LOSSLESS,
        .is_huge = ts_file_type_is(type, "tif") && is_huge(picture),
    };
}

bool ts_file_picture_save(TsFilePicture *picture, const char *path, const TsOptions *options,
                          GError **error)
{
    TsOutputFile output = output_for(picture, path, options);
    g_auto(TsMetadata) metadata = {0};
    if (!ts_metadata_read(picture, &metadata, error))
        return false;
    /* Exiv2 cannot add tags to a BigTIFF. */
    if (!ts_output_holds(&output, TS_HOLDS_ORIENTATION) || output.is_huge) {
        ts_file_picture_turn(picture, metadata.orientation);
        metadata.orientation = 1;
    }
    if (!ts_file_picture_fit(picture, &output, error))
        return false;
    ts_metadata_fit(&metadata, picture, &output);
    return is_tolerable(picture, options, error) && ts_export(picture, &metadata, &output, error) &&
           ts_metadata_write(&metadata, picture, &output, error) &&
           is_tolerable(picture, options, error);
}
