#include "recipes/presets.h"

#include <glib/gstdio.h>

#include "recipes/built_in.h"
#include "recipes/recipe.h"
#include "recipes/text_file.h"
#include "recipes/words.h"

enum { MAX_NAME_LETTERS = 200 };

static bool check_entry(const TsPresetFile *file, const TsEntry *entry, GError **error)
{
    if (entry->flaw)
        return ts_refuse(error, "%s", entry->flaw);
    g_autoptr(TsRecipe) recipe = ts_recipe_parse_with(entry->recipe, file, error);
    return recipe != NULL;
}

static void preset_free(void *data)
{
    TsPreset *preset = data;
    g_free(preset->name);
    g_free(preset->recipe);
    g_free(preset->damage);
    g_free(preset);
}

static void add(GPtrArray *list, const char *name, const char *recipe, bool is_own,
                const char *damage)
{
    TsPreset preset = {g_strdup(name), g_strdup(recipe), is_own, g_strdup(damage)};
    g_ptr_array_add(list, g_memdup2(&preset, sizeof preset));
}

GPtrArray *ts_presets_list(void)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(preset_free);
    for (const TsBuiltInPreset *preset = ts_built_in_presets; preset->name; preset++)
        add(list, preset->name, preset->recipe, false, NULL);
    g_autoptr(TsPresetFile) file = ts_profile_read();
    if (file->trouble)
        add(list, TS_PRESET_FILE_NAME, "", true, file->trouble);
    for (guint index = 0; index < file->entries->len; index++) {
        const TsEntry *entry = file->entries->pdata[index];
        g_autoptr(GError) flaw = NULL;
        if (!check_entry(file, entry, &flaw))
            ts_preset_file_locate(file, entry, &flaw);
        add(list, entry->name, entry->recipe, true, flaw ? flaw->message : NULL);
    }
    return list;
}

const TsPreset *ts_presets_find(const GPtrArray *presets, const char *name)
{
    g_autofree char *wanted = ts_preset_key(name);
    const TsPreset *found = NULL;
    for (guint index = 0; index < presets->len && !(found && found->is_own); index++) {
        const TsPreset *preset = presets->pdata[index];
        g_autofree char *key = ts_preset_key(preset->name);
        if (g_str_equal(key, wanted))
            found = preset;
    }
    return found;
}

static bool check_name(const char *name, GError **error)
{
    if (!g_utf8_validate(name, -1, NULL) || g_regex_match_simple("\\p{Cc}", name, 0, 0))
        return ts_refuse(error, "a preset's name must be one line of text");
    if (!*ts_skip_blanks(name))
        return ts_refuse(error, "a preset needs a name");
    if (g_utf8_strlen(name, -1) > MAX_NAME_LETTERS)
        return ts_refuse(error, "a preset's name may have at most %d letters", MAX_NAME_LETTERS);
    return true;
}

/* `owner`, if not NULL, may have it already. */
static bool check_name_is_free(const TsPresetFile *file, const char *name, const TsEntry *owner,
                               GError **error)
{
    const TsEntry *holder = ts_preset_file_find(file, name);
    if (holder)
        return holder == owner || ts_refuse(error, "there is a preset '%s' already", holder->name);
    return !ts_built_in_find(name) ||
           ts_refuse(error, "'%s' is a built-in preset; choose another name", name);
}

static const TsEntry *find_own(const TsPresetFile *file, const char *name, GError **error)
{
    const TsEntry *entry = ts_preset_file_find(file, name);
    if (!entry)
        ts_refuse(error, "there is no preset '%s' of your own", ts_excerpt(name).text);
    return entry;
}

typedef struct {
    const char *name, *text;
} Change;

/* Gives the changed file, or refuses. */
typedef TsPresetFile *Editor(const TsPresetFile *file, Change change, GError **error);

static TsPresetFile *save(const TsPresetFile *file, Change change, GError **error)
{
    const TsEntry *old = ts_preset_file_find(file, change.name);
    if (old && !check_entry(file, old, NULL)) {
        ts_refuse(error, "'%s' is damaged, and is kept: delete it, or choose another name",
                  old->name);
        return NULL;
    }
    if (!check_name(change.name, error) || !check_name_is_free(file, change.name, old, error))
        return NULL;
    g_autoptr(TsPresetFile) changed = ts_preset_file_with(file, change.name, change.text);
    const TsEntry *saved = ts_preset_file_find(changed, change.name);
    bool is_one_entry = saved && changed->entries->len == file->entries->len + !old;
    if (!is_one_entry)
        ts_refuse(error, "a line of the recipe looks like another preset's name");
    return is_one_entry && check_entry(changed, saved, error) ? g_steal_pointer(&changed) : NULL;
}

static TsPresetFile *rename_to(const TsPresetFile *file, Change change, GError **error)
{
    const TsEntry *entry = find_own(file, change.name, error);
    if (!entry || !check_name(change.text, error) ||
        !check_name_is_free(file, change.text, entry, error))
        return NULL;
    return ts_preset_file_renamed(file, entry, change.text);
}

static TsPresetFile *take_out(const TsPresetFile *file, Change change, GError **error)
{
    const TsEntry *entry = find_own(file, change.name, error);
    return entry ? ts_preset_file_without(file, entry) : NULL;
}

static bool check_nothing_breaks(const TsPresetFile *before, const TsPresetFile *after,
                                 GError **error)
{
    for (guint index = 0; index < before->entries->len; index++) {
        const TsEntry *was = before->entries->pdata[index];
        const TsEntry *is = ts_preset_file_find(after, was->name);
        if (is && !check_entry(after, is, NULL) && check_entry(before, was, NULL))
            return ts_refuse(error, "that would break the preset '%s', which names this one",
                             was->name);
    }
    return true;
}

/* The file is read under the lock, so that another writer's change is kept. */
static bool edit(Editor *editor, Change change, GError **error)
{
    g_autofd int lock = ts_profile_lock(error);
    if (lock < 0)
        return false;
    g_autoptr(TsPresetFile) before = ts_profile_read();
    if (before->trouble)
        return ts_refuse(error, "%s", before->trouble);
    g_autoptr(TsPresetFile) after = editor(before, change, error);
    return after && check_nothing_breaks(before, after, error) &&
           ts_text_file_replace(after->path, after->bytes, error);
}

bool ts_preset_save(const char *name, const char *recipe, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    return edit(save, (Change){trimmed, recipe}, error);
}

bool ts_preset_rename(const char *old_name, const char *new_name, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(new_name));
    return edit(rename_to, (Change){old_name, trimmed}, error);
}

bool ts_preset_delete(const char *name, GError **error)
{
    return edit(take_out, (Change){name}, error);
}
