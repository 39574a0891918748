#include "recipes/task.h"

#include <glib.h>

#include "core/planning.h"

const TsParam ts_source_param = {
    .key = "source",
    .label = N_("Source"),
    .help = N_("What is filtered"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_SOURCE_DRAWABLE] = {"drawable", N_("Selected layer")},
            [TS_SOURCE_VISIBLE] = {"visible", N_("Visible image")},
            {0},
        },
};

const TsParam ts_result_param = {
    .key = "result",
    .label = N_("Result"),
    .help = N_("Where the filtered pixels go"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_RESULT_LAYER] = {"layer", N_("New layer")},
            [TS_RESULT_MASKED_LAYER] = {"masked-layer", N_("New layer with mask")},
            [TS_RESULT_EFFECT] = {"effect", N_("Live effect")},
            [TS_RESULT_IN_PLACE] = {"in-place", N_("In place")},
            {0},
        },
};

TsArguments ts_arguments_of(const TsFilter *filter)
{
    TsArguments arguments = {0};
    int count = ts_param_count(filter), early = count - filter->late_params;
    for (int index = 0; index < count; index++)
        arguments.params[index < early ? index : index + 2] = filter->params[index];
    arguments.params[early] = &ts_source_param;
    arguments.params[early + 1] = &ts_result_param;
    return arguments;
}

bool ts_task_changes_source(const TsTask *task)
{
    return task->result == TS_RESULT_EFFECT || task->result == TS_RESULT_IN_PLACE;
}

bool ts_step_gains_colour(const TsSettings *step)
{
    TsPlan *plan = g_new(TsPlan, 1);
    bool gains = ts_plan_steps(step, 1, (TsLayer){1, 1, {TS_F32, 1}}, plan, NULL) &&
                 ts_plan_result_format(plan).channels >= 3;
    g_free(plan);
    return gains;
}

/* These give the reason, or NULL. */

static const char *against_changing_source(const TsTask *task, const TsTarget *target)
{
    if (task->source == TS_SOURCE_VISIBLE)
        return N_("The visible image can only be filtered into a new layer");
    if (target->is_locked)
        return N_("The pixels are locked");
    for (const TsSettings *step = task->steps; step < task->steps + task->count; step++) {
        if (ts_output_count(step->filter) > 1)
            return N_("Split makes two layers, so it needs a new group");
        if (target->is_grey && ts_step_gains_colour(step))
            return N_("The result has colour, which a grey layer, mask or channel cannot hold");
    }
    return NULL;
}

static const char *against_in_place(const TsTarget *target)
{
    if (target->is_derived)
        return N_("A group, text, link or vector layer has no pixels of its own to change");
    if (target->is_selection)
        return N_("The selection cannot be changed through itself: use Quick Mask");
    return NULL;
}

/* A filter without `light` may still compare values, and an operation's are not the stored ones. */
static bool keeps_its_light(const TsSettings *step, const TsTarget *target)
{
    TsSettings live = *step;
    live.is_live = true;
    return ts_get_light(&live) == ts_get_light(step) || ts_get_light(&live) == target->light;
}

static const char *against_effect_of(const TsSettings *step, const TsTarget *target, bool is_lowest)
{
    if (ts_map_index(step->filter) >= 0)
        return N_("A live effect cannot keep a map");
    if (target->has_selection && ts_ignores_outside(step))
        return N_("A live effect cannot ignore unselected pixels");
    if (!keeps_its_light(step, target))
        return N_("A live effect's threshold needs an image with the sRGB curve");
    bool asks_for_stored =
        ts_param_index(step->filter, "light") >= 0 && ts_get_light(step) == TS_LIGHT_STORED;
    if (asks_for_stored && target->light == TS_LIGHT_STORED && !is_lowest)
        return N_("With this colour profile, only a layer's first effect sees stored values");
    return NULL;
}

static const char *against_effects(const TsTask *task, const TsTarget *target)
{
    if (!target->is_layer)
        return N_("Only a layer can have a live effect");
    const char *reason = NULL;
    for (int index = 0; !reason && index < task->count; index++)
        reason = against_effect_of(&task->steps[index], target, index == 0 && !target->has_effects);
    if (!reason && target->lacks_module)
        return N_("Live effects need Tessera's GEGL module, which is not loaded");
    return reason;
}

static const char *against(const TsTask *task, const TsTarget *target)
{
    if (task->count < 1)
        return N_("There is no step to apply");
    for (int index = 0; index < task->count - 1; index++)
        if (ts_output_count(task->steps[index].filter) > 1)
            return N_("Split makes two layers, so it must be the last step");
    if (!ts_task_changes_source(task))
        return NULL;
    const char *reason = against_changing_source(task, target);
    if (reason)
        return reason;
    return task->result == TS_RESULT_EFFECT ? against_effects(task, target)
                                            : against_in_place(target);
}

bool ts_task_check(const TsTask *task, const TsTarget *target, TsError *error)
{
    const char *reason = against(task, target);
    return !reason || ts_fail(error, "%s", reason);
}
