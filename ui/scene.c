#include "ui/scene.h"

#include "gegl/properties.h"
#include "gegl/translation.h"

static void map_free(void *data)
{
    TsCompanion *map = data;
    g_object_unref(map->pixels);
    g_free(map);
}

static TsScene *scene_taking(TsSubject subject)
{
    TsScene *scene = g_new(TsScene, 1);
    *scene = (TsScene){subject, g_hash_table_new_full(NULL, NULL, NULL, map_free),
                       ts_pipeline_new(subject.layer, subject.selection, "preview")};
    return scene;
}

TsScene *ts_scene_new(const TsSubject *subject)
{
    g_object_ref(subject->layer);
    if (subject->selection)
        g_object_ref(subject->selection);
    return scene_taking(*subject);
}

TsScene *ts_scene_new_visible(const TsSubject *subject, TsError *error)
{
    TsSubject visible;
    return subject->load_visible(subject, &visible, error) ? scene_taking(visible) : NULL;
}

void ts_scene_free(TsScene *scene)
{
    ts_pipeline_free(scene->pipeline);
    g_hash_table_unref(scene->maps);
    g_clear_object(&scene->subject.layer);
    g_clear_object(&scene->subject.selection);
    g_free(scene);
}

/* -1 if the filter has no map. */
static int map_id(const TsSettings *settings)
{
    int index = ts_map_index(settings->filter);
    return index < 0 ? -1 : (int)settings->values[index].number;
}

static const TsCompanion *kept_map(const TsScene *scene, int id)
{
    return g_hash_table_lookup(scene->maps,
                               GINT_TO_POINTER(id)); /* NOLINT(performance-no-int-to-ptr) */
}

bool ts_scene_lacks_maps(const TsScene *scene, const TsSettings *settings, int count)
{
    for (int index = 0; index < count; index++)
        if (map_id(&settings[index]) >= 0 && !kept_map(scene, map_id(&settings[index])))
            return true;
    return false;
}

static bool find_map(TsScene *scene, TsPipelineStep *step, TsError *error)
{
    int id = map_id(&step->settings);
    if (id < 0)
        return true;
    if (kept_map(scene, id)) {
        step->map = *kept_map(scene, id);
        return true;
    }
    if (!scene->subject.load_map(&scene->subject, id, &step->map, error))
        return false;
    void *key = GINT_TO_POINTER(id); /* NOLINT(performance-no-int-to-ptr) */
    g_hash_table_insert(scene->maps, key, g_memdup2(&step->map, sizeof step->map));
    return true;
}

static void step_clear(void *step)
{
    ts_settings_clear(&((TsPipelineStep *)step)->settings);
}

GArray *ts_scene_steps(TsScene *scene, const TsSettings *settings, int count, TsError *error)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(TsPipelineStep));
    g_array_set_clear_func(steps, step_clear);
    for (int index = 0; index < count; index++) {
        TsPipelineStep step = {ts_settings_copy(&settings[index])};
        TsError flaw;
        if (!ts_settings_check(&step.settings, &flaw) || !find_map(scene, &step, &flaw))
            ts_fail(error, "%s%s%s", count > 1 ? _(step.settings.filter->label) : "",
                    count > 1 ? ": " : "", flaw.message);
        g_array_append_val(steps, step);
    }
    return steps;
}
