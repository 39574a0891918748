#include "plugin/interactive.h"

#include "filters/filters.h"
#include "gegl/properties.h"
#include "gegl/translation.h"
#include "plugin/apply.h"
#include "plugin/last_values.h"
#include "plugin/layer_procedure.h"
#include "plugin/scratch.h"
#include "plugin/subject.h"
#include "ui/dialog.h"

static bool ask(GimpDrawable *drawable, const TsSettings *offered, int count, int first,
                TsSettings *chosen)
{
    TsSubject subject;
    bool accepted = false;
    if (ts_subject_init(&subject, drawable)) {
        accepted = ts_dialog_run(&subject, offered, count, first, chosen);
        ts_subject_clear(&subject);
    } else {
        gimp_message(_("GIMP could not copy the layer for the preview."));
    }
    ts_scratch_delete_all();
    if (accepted)
        ts_remember_settings(chosen);
    return accepted;
}

bool ts_interactive_edit(const TsFilter *filter, GimpProcedureConfig *config,
                         GimpDrawable **drawables, TsSettings *chosen)
{
    TsSettings offered = ts_settings_from_object(filter, G_OBJECT(config));
    bool accepted = ask(drawables[0], &offered, 1, 0, chosen);
    ts_settings_clear(&offered);
    if (!accepted)
        return false;
    ts_settings_to_object(chosen, G_OBJECT(config));
    int map = ts_map_index(filter);
    if (map >= 0 && gimp_item_id_is_drawable((int)chosen->values[map].number))
        g_object_set(config, filter->params[map]->key,
                     gimp_drawable_get_by_id((int)chosen->values[map].number), NULL);
    return true;
}

static int last_filter_index(void)
{
    g_autofree char *name = ts_last_filter_name();
    for (int index = 0; ts_filters[index]; index++)
        if (g_strcmp0(ts_filters[index]->name, name) == 0)
            return index;
    return 0;
}

static bool ask_for_any_filter(GimpDrawable *drawable, TsSettings *chosen)
{
    g_autoptr(GArray) offered = g_array_new(FALSE, FALSE, sizeof(TsSettings));
    g_array_set_clear_func(offered, (GDestroyNotify)ts_settings_clear);
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        TsSettings last = ts_last_settings(*filter);
        g_array_append_val(offered, last);
    }
    return ask(drawable, &g_array_index(offered, TsSettings, 0), (int)offered->len,
               last_filter_index(), chosen);
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, G_GNUC_UNUSED GimpProcedureConfig *config,
                           G_GNUC_UNUSED gpointer data)
{
    GError *error = NULL;
    if (!ts_apply_check(image, drawables, &error))
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);

    TsSettings settings;
    if (mode != GIMP_RUN_INTERACTIVE)
        settings = ts_last_settings(ts_filters[last_filter_index()]);
    else if (!ask_for_any_filter(drawables[0], &settings))
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_CANCEL, NULL);
    GimpValueArray *values =
        ts_procedure_apply(procedure, &(TsTask){&settings, 1}, image, drawables, mode);
    ts_settings_clear(&settings);
    return values;
}

GimpProcedure *ts_menu_procedure_new(GimpPlugIn *plug_in)
{
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, TS_MENU_PROCEDURE,
                                                        GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    ts_procedure_describe(procedure);
    gimp_procedure_set_menu_label(procedure, _("_Smooth or Gradient…"));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Tessera");
    gimp_procedure_set_documentation(
        procedure, _("Smooth, find edges or sharpen, into a new layer"),
        _("Opens Tessera's dialog, or without interaction repeats what it applied last. Scripts "
          "call a filter's own procedure, such as tessera-gaussian."),
        TS_MENU_PROCEDURE);
    return procedure;
}
