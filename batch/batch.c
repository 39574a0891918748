#include "batch/batch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "batch/draft.h"
#include "batch/file_types.h"
#include "filters/filters.h"

TsBatch *ts_batch_new(const char *recipe, bool force, GError **error)
{
    TsRecipe *parsed = ts_recipe_parse(recipe, error);
    if (!parsed)
        return NULL;
    TsBatch batch = {parsed, g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free), force, getpid()};
    return g_memdup2(&batch, sizeof batch);
}

void ts_batch_free(TsBatch *batch)
{
    ts_recipe_free(batch->recipe);
    g_ptr_array_unref(batch->inputs);
    g_ptr_array_unref(batch->outputs);
    g_free(batch);
}

static bool check_format(const char *format, GError **error)
{
    if (!format || !*format || ts_file_type_find(format))
        return true;
    g_autoptr(GString) valid = g_string_new(NULL);
    for (const TsFileType *type = ts_file_types; type->extension; type++)
        ts_list_append(valid, type->extension);
    return ts_refuse(error, "there is no format '%s'; the formats are %s", format, valid->str);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_pictures_in(const char *folder, GPtrArray *inputs, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && ts_file_type_find(ts_path_extension(name)) &&
            !g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(inputs, g_steal_pointer(&found));
    return true;
}

static bool list_inputs(const char *const *paths, GPtrArray *inputs, GError **error)
{
    for (; paths && *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(inputs, g_strdup(*paths));
        else if (!add_pictures_in(*paths, inputs, error))
            return false;
    }
    return inputs->len || ts_refuse(error, "there are no pictures to filter");
}

static char *output_for(const char *input, const TsRequest *request)
{
    g_autofree char *name = g_path_get_basename(input);
    if (!request->format || !*request->format)
        return g_build_filename(request->folder, name, NULL);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    g_autofree char *renamed = g_strconcat(name, ".", request->format, NULL);
    return g_build_filename(request->folder, renamed, NULL);
}

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool makes_group(const TsRecipe *recipe)
{
    for (int index = 0; index < recipe->count; index++)
        if (ts_output_count(recipe->steps[index].filter) > 1)
            return true;
    return false;
}

/* `claims` has the input of each output so far. */
static bool add_file(TsBatch *batch, const char *input, const char *output, GHashTable *claims,
                     GError **error)
{
    const char *rival = g_hash_table_lookup(claims, output);
    if (rival)
        return g_str_equal(rival, input) || is_same_file(rival, input) ||
               ts_refuse(error, "%s and %s would both become %s", rival, input, output);
    g_hash_table_insert(claims, g_strdup(output), (char *)input);
    if (makes_group(batch->recipe) && !ts_path_is_xcf(output))
        return ts_refuse(error, "split makes layers, so it needs the format xcf");
    if (!batch->force && is_same_file(input, output))
        return ts_refuse(error, "%s would replace itself: choose another folder, or force it",
                         input);
    if (!batch->force && g_file_test(output, G_FILE_TEST_IS_REGULAR)) {
        batch->existing++;
        return true;
    }
    g_ptr_array_add(batch->inputs, g_strdup(input));
    g_ptr_array_add(batch->outputs, g_strdup(output));
    return true;
}

static bool prepare_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0 || g_access(folder, W_OK) != 0)
        return ts_refuse(error, "cannot write to the folder '%s': %s", folder, g_strerror(errno));
    ts_draft_remove_abandoned(folder);
    return true;
}

static bool check_maps(const TsRecipe *recipe, GError **error)
{
    for (const TsSettings *step = recipe->steps; step < recipe->steps + recipe->count; step++) {
        int index = ts_map_index(step->filter);
        const char *file = index < 0 ? NULL : step->values[index].text;
        if (index >= 0 && (!file || !*file))
            return ts_refuse(error, "%s needs map=FILE", step->filter->name);
        if (file && g_access(file, R_OK) != 0)
            return ts_refuse(error, "cannot read the map '%s': %s", file, g_strerror(errno));
    }
    return true;
}

TsBatch *ts_batch_plan(const TsRequest *request, GError **error)
{
    g_autoptr(TsBatch) batch = ts_batch_new(request->recipe, request->force, error);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    if (!batch || !check_maps(batch->recipe, error) || !check_format(request->format, error) ||
        !list_inputs(request->paths, inputs, error))
        return NULL;
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < inputs->len; index++) {
        g_autofree char *output = output_for(inputs->pdata[index], request);
        if (!add_file(batch, inputs->pdata[index], output, claims, error))
            return NULL;
    }
    return prepare_folder(request->folder, error) ? g_steal_pointer(&batch) : NULL;
}
