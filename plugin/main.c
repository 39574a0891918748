/* The plug-in: which procedures there are. */
#include <libgimp/gimp.h>

#include "filters/filters.h"
#include "plugin/batch.h"
#include "plugin/batch_menu.h"
#include "plugin/effect_presets.h"
#include "plugin/interactive.h"
#include "plugin/procedures.h"
#include "plugin/recipe_procedure.h"
#include "recipes/profile.h"

#define TS_TYPE_PLUG_IN (ts_plug_in_get_type())
G_DECLARE_FINAL_TYPE(TsPlugIn, ts_plug_in, TS, PLUG_IN, GimpPlugIn)

struct _TsPlugIn {
    GimpPlugIn parent;
};

G_DEFINE_FINAL_TYPE(TsPlugIn, ts_plug_in, GIMP_TYPE_PLUG_IN)

static GList *query_procedures(G_GNUC_UNUSED GimpPlugIn *plug_in)
{
    ts_effect_presets_offer(); /* GIMP asks only when the plug-in is new or has changed */
    GList *names = g_list_append(NULL, g_strdup(TS_MENU_PROCEDURE));
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        names = g_list_append(names, g_strconcat(TS_PROCEDURE_PREFIX, (*filter)->name, NULL));
    names = g_list_append(names, g_strdup(TS_RECIPE_PROCEDURE));
    names = g_list_append(names, g_strdup(TS_BATCH_PROCEDURE));
    names = g_list_append(names, g_strdup(TS_BATCH_MENU_PROCEDURE));
    return g_list_append(names, g_strdup(TS_COMMAND_PROCEDURE));
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name)
{
    if (g_str_equal(name, TS_MENU_PROCEDURE))
        return ts_menu_procedure_new(plug_in);
    if (g_str_equal(name, TS_RECIPE_PROCEDURE))
        return ts_recipe_procedure_new(plug_in);
    if (g_str_equal(name, TS_BATCH_PROCEDURE))
        return ts_batch_procedure_new(plug_in);
    if (g_str_equal(name, TS_BATCH_MENU_PROCEDURE))
        return ts_batch_menu_procedure_new(plug_in);
    if (g_str_equal(name, TS_COMMAND_PROCEDURE))
        return ts_command_procedure_new(plug_in);
    const TsFilter *filter = g_str_has_prefix(name, TS_PROCEDURE_PREFIX)
                                 ? ts_filter_find(name + strlen(TS_PROCEDURE_PREFIX))
                                 : NULL;
    return filter ? ts_filter_procedure_new(plug_in, filter) : NULL;
}

/* gegl/translation.c finds the catalogues instead, because the module needs them too. */
static gboolean set_i18n(G_GNUC_UNUSED GimpPlugIn *plug_in, G_GNUC_UNUSED const char *procedure,
                         G_GNUC_UNUSED char **domain, G_GNUC_UNUSED char **folder)
{
    return FALSE;
}

static void ts_plug_in_class_init(TsPlugInClass *klass)
{
    GimpPlugInClass *plug_in = GIMP_PLUG_IN_CLASS(klass);
    plug_in->query_procedures = query_procedures;
    plug_in->create_procedure = create_procedure;
    plug_in->set_i18n = set_i18n;
}

static void ts_plug_in_init(G_GNUC_UNUSED TsPlugIn *self)
{
    ts_presets_use_profile(gimp_directory());
}

GIMP_MAIN(TS_TYPE_PLUG_IN)
