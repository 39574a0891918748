#include "batch/batch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "batch/draft.h"
#include "batch/file_types.h"
#include "batch/inputs.h"
#include "batch/paths.h"
#include "filters/convolve.h"
#include "filters/filters.h"
#include "os/files.h"

TsBatch *ts_batch_new(const char *recipe, TsOptions options, GError **error)
{
    TsRecipe *parsed = ts_recipe_parse(recipe, error);
    if (!parsed)
        return NULL;
    TsBatch batch = {
        .recipe = parsed,
        .recipe_text = g_strdup(recipe),
        .inputs = g_ptr_array_new_with_free_func(g_free),
        .outputs = g_ptr_array_new_with_free_func(g_free),
        .options = options,
        .owner = ts_draft_owner_new(),
    };
    return g_memdup2(&batch, sizeof batch);
}

void ts_batch_free(TsBatch *batch)
{
    ts_recipe_free(batch->recipe);
    g_free(batch->recipe_text);
    g_ptr_array_unref(batch->inputs);
    g_ptr_array_unref(batch->outputs);
    g_free(batch->owner);
    g_free(batch);
}

char *ts_batch_listing(const TsBatch *batch)
{
    GString *lines = g_string_new(NULL);
    for (guint index = 0; index < batch->inputs->len; index++)
        g_string_append_printf(lines, "%s -> %s\n", (char *)batch->inputs->pdata[index],
                               (char *)batch->outputs->pdata[index]);
    return g_string_free(lines, FALSE);
}

GStrv ts_batch_doubts(const TsBatch *batch)
{
    GPtrArray *doubts = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int step = 0; step < batch->recipe->count; step++) {
        TsError doubt;
        if (ts_convolve_has_doubt(&batch->recipe->steps[step], &doubt) &&
            !g_ptr_array_find_with_equal_func(doubts, doubt.message, g_str_equal, NULL))
            g_ptr_array_add(doubts, g_strdup(doubt.message));
    }
    return (GStrv)g_ptr_array_free(doubts, FALSE);
}

static bool check_options(const TsRequest *request, GError **error)
{
    return !request->options.lossless || !request->options.quality ||
           ts_refuse(error, "a lossless output has no quality: ask for one or the other");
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

static char *output_for(const TsInput *input, const TsRequest *request)
{
    g_autofree char *name = g_strdup(input->name), *last = g_path_get_basename(name);
    if (!request->format || !*request->format)
        return g_build_filename(request->folder, name, NULL);
    const char *dot = strrchr(last, '.');
    if (dot && dot != last)
        name[strlen(name) - strlen(dot)] = '\0';
    g_autofree char *renamed = g_strconcat(name, ".", request->format, NULL);
    return g_build_filename(request->folder, renamed, NULL);
}

static bool makes_group(const TsRecipe *recipe)
{
    for (int index = 0; index < recipe->count; index++)
        if (ts_output_count(recipe->steps[index].filter) > 1)
            return true;
    return false;
}

/* A later run could not tell it from an input. The search leaves the output folder out, and an
 * output beside its own input is known by its name. */
static bool lands_among_inputs(const TsInput *input, const char *output, const char *folder)
{
    if (!input->tree)
        return false;
    g_autofree char *place = ts_path_resolve(output), *outputs = ts_path_resolve(folder);
    return ts_path_is_within(place, input->tree) && !ts_path_is_within(outputs, input->tree);
}

/* `claims` has the input of each output so far. */
static bool add_file(TsBatch *batch, const char *input, const char *output, GHashTable *claims,
                     GError **error)
{
    g_autofree char *key = ts_path_key(output);
    const char *rival = g_hash_table_lookup(claims, key);
    if (rival)
        return g_str_equal(rival, input) || ts_paths_are_one_file(rival, input) ||
               ts_refuse(error, "%s and %s would both become %s", rival, input, output);
    g_hash_table_insert(claims, g_steal_pointer(&key), (char *)input);
    if (makes_group(batch->recipe) && !ts_path_is_xcf(output))
        return ts_refuse(error, "split makes layers, so it needs the format xcf");
    if (!batch->options.force && ts_paths_are_one_file(input, output))
        return ts_refuse(error, "%s would replace itself: choose another folder, or force it",
                         input);
    if (!batch->options.force && g_file_test(output, G_FILE_TEST_IS_REGULAR)) {
        batch->existing++;
        return true;
    }
    g_ptr_array_add(batch->inputs, g_strdup(input));
    g_ptr_array_add(batch->outputs, g_strdup(output));
    return true;
}

/* Where a tree is converted in place, these are what an earlier run made. Forced, they would be
 * overwritten, though they may be the user's: that stays a clash. */
static GHashTable *outputs_of_others(const GArray *inputs, const TsRequest *request)
{
    GHashTable *outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; !request->options.force && index < inputs->len; index++) {
        const TsInput *input = &g_array_index(inputs, TsInput, index);
        g_autofree char *output = output_for(input, request);
        if (input->tree && !ts_paths_are_one_file(input->path, output))
            g_hash_table_add(outputs, ts_path_key(output));
    }
    return outputs;
}

static bool add_files(TsBatch *batch, const GArray *inputs, const TsRequest *request,
                      GError **error)
{
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = outputs_of_others(inputs, request);
    for (guint index = 0; index < inputs->len; index++) {
        const TsInput *input = &g_array_index(inputs, TsInput, index);
        g_autofree char *output = output_for(input, request);
        g_autofree char *key = ts_path_key(output);
        if (g_hash_table_contains(taken, key) && ts_paths_are_one_file(input->path, output))
            continue;
        if (lands_among_inputs(input, output, request->folder))
            return ts_refuse(error, "%s would become %s, among the inputs: choose another folder",
                             input->path, output);
        if (!add_file(batch, input->path, output, claims, error))
            return false;
    }
    return true;
}

/* Without making it. Sets errno. */
static bool could_write_to(const char *folder)
{
    g_autofree char *nearest = g_build_filename(folder, ".", NULL);
    while (g_access(nearest, W_OK) != 0) {
        g_autofree char *parent = g_path_get_dirname(nearest);
        if (errno != ENOENT || !*folder || !g_set_str(&nearest, parent))
            return false;
    }
    return true;
}

static bool prepare_folder(const TsRequest *request, GError **error)
{
    const char *folder = request->folder;
    if ((!request->dry_run && g_mkdir_with_parents(folder, 0777) != 0) || !could_write_to(folder))
        return ts_refuse(error, "cannot write to the folder '%s': %s", folder, g_strerror(errno));
    return true;
}

static void remove_abandoned_drafts(const GArray *inputs, const TsRequest *request)
{
    g_autoptr(GHashTable) swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < inputs->len; index++) {
        g_autofree char *output = output_for(&g_array_index(inputs, TsInput, index), request);
        char *folder = g_path_get_dirname(output);
        if (g_hash_table_add(swept, folder))
            ts_draft_remove_abandoned(folder);
    }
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
    g_autoptr(TsBatch) batch = ts_batch_new(request->recipe, request->options, error);
    if (!batch || !check_maps(batch->recipe, error) || !check_format(request->format, error) ||
        !check_options(request, error))
        return NULL;
    batch->jobs = request->jobs;
    g_autoptr(GArray) inputs =
        ts_inputs_list(request->paths, request->recursive, request->folder, error);
    if (!inputs || !add_files(batch, inputs, request, error) || !prepare_folder(request, error))
        return NULL;
    if (!request->dry_run)
        remove_abandoned_drafts(inputs, request);
    return g_steal_pointer(&batch);
}
