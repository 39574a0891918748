#include "gegl/history.h"

#include <gio/gio.h>
#include <stdbool.h>

/* NULL unless there is such an action with that property: GIMP promises neither. */
static GObject *action_with(const char *name, const char *property)
{
    GApplication *gimp = g_application_get_default();
    GAction *action = gimp ? g_action_map_lookup_action(G_ACTION_MAP(gimp), name) : NULL;
    bool has_it = action && g_object_class_find_property(G_OBJECT_GET_CLASS(action), property);
    return has_it ? G_OBJECT(action) : NULL;
}

/* The user may have run another filter while the dialog was open. */
static bool is_next_to_repeat(const char *procedure_name)
{
    GObject *action = action_with("filters-recent-01", "procedure");
    g_autoptr(GObject) procedure = NULL;
    g_autofree char *name = NULL;
    if (action)
        g_object_get(action, "procedure", &procedure, NULL);
    if (procedure)
        g_object_get(procedure, "name", &name, NULL);
    return g_strcmp0(name, procedure_name) == 0;
}

/* `pattern` is a text of GIMP's own catalogue. GIMP labels the action anew with the next filter. */
static void relabel(const char *action_name, const char *pattern, const char *name)
{
    GObject *action = action_with(action_name, "label");
    g_autoptr(GString) label = g_string_new(g_dgettext(NULL, pattern));
    if (action && g_string_replace(label, "%s", name, 1))
        g_object_set(action, "label", label->str, NULL);
}

void ts_history_rename(const char *procedure, const char *name)
{
    if (is_next_to_repeat(procedure)) {
        relabel("filters-repeat", "Re_peat \"%s\"", name);
        relabel("filters-reshow", "R_e-Show \"%s\"", name);
    }
}
