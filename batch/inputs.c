#include "batch/inputs.h"

#include <string.h>

#include "batch/file_types.h"
#include "batch/paths.h"

typedef struct {
    GArray *inputs;
    const char *top;            /* the folder that was given */
    const char *tree, *outputs; /* resolved; `tree` is NULL unless the search is recursive */
    GHashTable *seen;           /* folders, resolved */
} Search;

static void clear_input(gpointer data)
{
    TsInput *input = data;
    g_free(input->path);
    g_free(input->name);
    g_free(input->tree);
}

static void add(const Search *search, const char *path, const char *name)
{
    TsInput input = {g_strdup(path), g_strdup(name), g_strdup(search->tree)};
    g_array_append_val(search->inputs, input);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static GPtrArray *visible_names(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort_values(names, compare_names);
    return names;
}

/* The tree itself may lie in the output folder, as with -o . */
static bool is_among_outputs(const Search *search, const char *place)
{
    return ts_path_is_within(place, search->outputs) &&
           !(ts_path_is_within(search->tree, search->outputs) &&
             ts_path_is_within(place, search->tree));
}

/* A folder of the tree is searched under its own name, and a link to one above it is a loop. */
static bool is_detour(const Search *search, const char *path, const char *place)
{
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
           (ts_path_is_within(place, search->tree) || ts_path_is_within(search->tree, place));
}

static bool search_folder(const Search *search, const char *below, GError **error);

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit(const Search *search, const char *name)
{
    g_autofree char *path = g_build_filename(search->top, name, NULL);
    g_autofree char *place = search->tree ? ts_path_resolve(path) : NULL;
    if (place && is_among_outputs(search, place))
        return;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        if (ts_file_type_find(ts_path_extension(name)))
            add(search, path, name);
        return;
    }
    bool is_new =
        place && !is_detour(search, path, place) && g_hash_table_add(search->seen, g_strdup(place));
    /* One that cannot be read fails like a file. */
    if (is_new && !search_folder(search, name, NULL))
        add(search, path, name);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool search_folder(const Search *search, const char *below, GError **error)
{
    g_autofree char *folder = g_build_filename(search->top, below, NULL);
    g_autoptr(GPtrArray) names = visible_names(folder, error);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *name = g_build_filename(below, names->pdata[index], NULL);
        visit(search, name);
    }
    return names != NULL;
}

GArray *ts_inputs_list(const char *const *paths, bool recursive, const char *output_folder,
                       GError **error)
{
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(TsInput));
    g_array_set_clear_func(inputs, clear_input);
    g_autofree char *outputs = ts_path_resolve(output_folder);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *path = paths; path && *path; path++) {
        bool is_folder = g_file_test(*path, G_FILE_TEST_IS_DIR);
        g_autofree char *name = g_path_get_basename(*path);
        g_autofree char *tree = is_folder && recursive ? ts_path_resolve(*path) : NULL;
        Search search = {inputs, *path, tree, outputs, seen};
        /* In a second run, a shell's * takes the output folder in. */
        if (tree && paths[1] && g_str_equal(tree, outputs))
            continue;
        if (!is_folder)
            add(&search, *path, name);
        else if (!search_folder(&search, "", error))
            return NULL;
    }
    if (inputs->len)
        return g_steal_pointer(&inputs);
    ts_refuse(error, "there are no pictures to filter");
    return NULL;
}
