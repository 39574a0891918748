#include "ui/batch/errand.h"

#include "batch/file_types.h"
#include "gegl/translation.h"

char *ts_typed_path(const char *text)
{
    g_autoptr(GFile) file = *text == '~'
                                ? g_file_parse_name(text)
                                : g_file_new_for_commandline_arg_and_cwd(text, g_get_home_dir());
    return g_file_get_path(file);
}

bool ts_format_has_quality(const char *format)
{
    const TsFileType *type = ts_file_type_find(format);
    return !type || type->coding != TS_ALWAYS_LOSSLESS;
}

/* The command is shown as text, so it cannot name a path that is none. */
static char *local_path(const char *text, GError **error)
{
    g_autofree char *path = ts_typed_path(text);
    if (!path)
        ts_refuse(error, _("“%s” is not on this computer."), text);
    else if (!g_utf8_validate(path, -1, NULL))
        ts_refuse(error, _("The name of “%s” is not in UTF-8: rename it."), path);
    else
        return g_steal_pointer(&path);
    return NULL;
}

static bool read_folders(TsErrand *errand, GObject *values, GError **error)
{
    g_autofree char *folder = NULL, *output = NULL;
    g_object_get(values, "folder", &folder, "output", &output, NULL);
    if (!*folder)
        return ts_refuse(error, _("Choose a folder of pictures."));
    errand->paths[0] = local_path(folder, error);
    if (!errand->paths[0])
        return false;
    if (!g_file_test(errand->paths[0], G_FILE_TEST_IS_DIR))
        return ts_refuse(error, _("There is no folder “%s”."), errand->paths[0]);
    errand->output = *output ? local_path(output, error)
                             : g_build_filename(errand->paths[0], TS_DEFAULT_FOLDER, NULL);
    return errand->output != NULL;
}

static bool read_recipe(TsErrand *errand, const TsSteps *steps, GError **error)
{
    TsSettings on[TS_MAX_RECIPE_STEPS];
    int count = ts_steps_that_are_on(steps, on);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_free);
    for (TsSettings *step = on; step < on + count; step++) {
        int map = ts_map_index(step->filter);
        if (map < 0)
            continue;
        char *path = local_path(step->values[map].text, error);
        if (!path)
            return false;
        g_ptr_array_add(maps, path);
        step->values[map].text = path;
    }
    errand->recipe = ts_recipe_print(on, count);
    return true;
}

static TsOptions options_of(GObject *values, const char *format)
{
    g_autofree char *compression = NULL;
    gboolean force, strict;
    int quality;
    g_object_get(values, "force", &force, "strict", &strict, "compression", &compression, "quality",
                 &quality, NULL);
    const char *how = ts_format_has_quality(format) ? compression : TS_COMPRESSION_AS_INPUT;
    return (TsOptions){
        .force = force,
        .strict = strict,
        .lossless = g_str_equal(how, TS_COMPRESSION_LOSSLESS),
        .quality = g_str_equal(how, TS_COMPRESSION_CHOSEN) ? quality : 0,
    };
}

TsErrand *ts_errand_new(GObject *values, const TsSteps *steps, GError **error)
{
    g_autoptr(TsErrand) errand = g_new0(TsErrand, 1);
    if (!read_folders(errand, values, error) || !read_recipe(errand, steps, error))
        return NULL;
    gboolean recursive;
    g_object_get(values, "format", &errand->format, "recursive", &recursive, NULL);
    errand->request = (TsRequest){
        .recipe = errand->recipe,
        .paths = (const char *const *)errand->paths,
        .folder = errand->output,
        .format = errand->format,
        .options = options_of(values, errand->format),
        .recursive = recursive,
    };
    return g_steal_pointer(&errand);
}

void ts_errand_free(TsErrand *errand)
{
    g_free(errand->recipe);
    g_free(errand->paths[0]);
    g_free(errand->output);
    g_free(errand->format);
    g_free(errand);
}
