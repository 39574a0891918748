#include "plugin/interactive.h"

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "plugin/apply.h"
#include "plugin/arguments.h"
#include "plugin/dialogs.h"
#include "plugin/last_values.h"
#include "plugin/layer_procedure.h"
#include "plugin/scratch.h"
#include "plugin/subject.h"
#include "plugin/target.h"

typedef struct {
    GimpProcedure *procedure;
    GimpImage *image;
    GimpDrawable **drawables;
    GimpRunMode mode;
    GimpProcedureConfig *config; /* NULL if the procedure has no arguments */
    const TsFilter *filter;      /* NULL unless the dialog is fixed to it */
} Call;

static bool is_for_layers(const Call *call)
{
    return GIMP_IS_LAYER(call->drawables[0]);
}

static bool ask(const Call *call, const TsDialogs *dialogs, TsWish *wish)
{
    TsSubject subject;
    TsDialogSetup setup = {&subject, ts_target_of(call->image, call->drawables),
                           call->filter != NULL, ts_last_settings};
    bool accepted = false;
    if (ts_subject_init(&subject, call->drawables[0])) {
        TsHabits habits = ts_last_habits();
        accepted = dialogs->run(&setup, wish, &habits);
        ts_remember_habits(&habits);
        ts_subject_clear(&subject);
    } else {
        gimp_message(_("GIMP could not copy the layer for the preview."));
    }
    ts_scratch_delete_all();
    if (accepted)
        ts_remember_wish(wish, is_for_layers(call), setup.is_fixed);
    return accepted;
}

static void store_settings(const TsSettings *settings, GimpProcedureConfig *config)
{
    ts_settings_to_object(settings, G_OBJECT(config));
    int map = ts_map_index(settings->filter);
    if (map >= 0 && gimp_item_id_is_drawable((int)settings->values[map].number))
        g_object_set(config, settings->filter->params[map]->key,
                     gimp_drawable_get_by_id((int)settings->values[map].number), NULL);
}

static void store_task(const TsTask *task, const Call *call)
{
    ts_task_to_config(task, call->config);
    if (call->filter) {
        store_settings(task->steps, call->config);
        return;
    }
    g_autofree char *recipe = ts_recipe_print(task->steps, task->count);
    g_object_set(call->config, "recipe", recipe, NULL);
}

static TsSteps steps_in_config(const Call *call, const TsSteps *otherwise)
{
    if (call->filter) {
        TsSettings settings = ts_settings_from_object(call->filter, G_OBJECT(call->config));
        /* GIMP restores a procedure's last values, and knows no ranges. */
        if (!ts_arguments_check_ranges(&settings, NULL)) {
            ts_settings_clear(&settings);
            settings = ts_last_settings(call->filter);
        }
        TsSteps steps = ts_steps_of(&settings, 1);
        ts_settings_clear(&settings);
        return steps;
    }
    g_autofree char *text = NULL;
    g_object_get(call->config, "recipe", &text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(TsRecipe) recipe = text && *text ? ts_recipe_parse(text, &error) : NULL;
    if (error)
        gimp_message(error->message);
    return recipe ? ts_steps_of(recipe->steps, recipe->count) : ts_steps_copy(otherwise);
}

static TsWish wish_in_config(const Call *call)
{
    TsWish last = ts_last_wish(is_for_layers(call));
    TsTask task = ts_task_from_config(call->config, NULL, 0);
    /* GIMP remembers one result for masks and layers, and a mask's would overwrite a layer. */
    TsWish wish = {steps_in_config(call, &last.steps), task.source,
                   task.result == TS_RESULT_IN_PLACE ? last.result : task.result};
    ts_steps_clear(&last.steps);
    return wish;
}

static GimpValueArray *grant(const Call *call, const TsWish *wish)
{
    TsSettings steps[TS_MAX_RECIPE_STEPS];
    TsTask task = {steps, ts_steps_that_are_on(&wish->steps, steps), wish->source, wish->result};
    if (call->config)
        store_task(&task, call);
    return ts_procedure_apply(call->procedure, &task, call->image, call->drawables, call->mode);
}

static GimpValueArray *answer(const Call *call)
{
    GError *error = NULL;
    TsDialogs dialogs;
    bool asks = call->mode == GIMP_RUN_INTERACTIVE;
    if (!ts_apply_check(call->image, call->drawables, &error) ||
        (asks && !ts_dialogs_load(&dialogs, &error)))
        return gimp_procedure_new_return_values(call->procedure, GIMP_PDB_EXECUTION_ERROR, error);

    TsWish wish = call->config ? wish_in_config(call) : ts_last_wish(is_for_layers(call));
    if (asks && !is_for_layers(call)) {
        wish.source = TS_SOURCE_DRAWABLE;
        wish.result = TS_RESULT_IN_PLACE;
    }
    GimpValueArray *values =
        !asks || ask(call, &dialogs, &wish)
            ? grant(call, &wish)
            : gimp_procedure_new_return_values(call->procedure, GIMP_PDB_CANCEL, NULL);
    ts_steps_clear(&wish.steps);
    return values;
}

GimpValueArray *ts_interactive_run(GimpProcedure *procedure, GimpImage *image,
                                   GimpDrawable **drawables, GimpProcedureConfig *config,
                                   const TsFilter *filter)
{
    return answer(&(Call){procedure, image, drawables, GIMP_RUN_INTERACTIVE, config, filter});
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, G_GNUC_UNUSED GimpProcedureConfig *config,
                           G_GNUC_UNUSED gpointer data)
{
    return answer(&(Call){procedure, image, drawables, mode});
}

GimpProcedure *ts_menu_procedure_new(GimpPlugIn *plug_in)
{
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, TS_MENU_PROCEDURE,
                                                        GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    ts_procedure_describe(procedure);
    gimp_procedure_set_menu_label(procedure, _("_Smoothing, Gradient or Detail…"));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Tessera");
    gimp_procedure_set_documentation(
        procedure, _("Blur, denoise, sharpen or find edges with Tessera"),
        _("Opens Tessera's dialog, or without interaction repeats what it applied last. Scripts "
          "call a filter's own procedure, such as tessera-gaussian."),
        TS_MENU_PROCEDURE);
    return procedure;
}
