#include "plugin/module.h"

#include "gegl/orders.h"
#include "plugin/calls.h"
#include "plugin/scratch.h"

typedef struct {
    GimpDrawable *speck;
    GimpDrawableFilter *effect; /* NULL without the module */
} Line;

/* Not on a layer of the user's: GIMP crashes if its image is closed under an unattached effect. */
static Line open_line(void)
{
    ts_expect_failing_calls();
    GimpDrawable *speck = ts_scratch_speck();
    return (Line){speck, gimp_drawable_filter_new(speck, TS_START_OPERATION, "")};
}

static void close_line(Line *line)
{
    if (line->effect)
        gimp_drawable_filter_delete(line->effect);
    gimp_image_delete(gimp_item_get_image(GIMP_ITEM(line->speck)));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, close_line)

bool ts_module_is_loaded(void)
{
    g_auto(Line) line = open_line();
    return line.effect != NULL;
}

bool ts_module_sees_caller(void)
{
    g_auto(Line) line = open_line();
    gboolean is_awaited = TRUE;
    if (line.effect)
        g_object_get(gimp_drawable_filter_get_config(line.effect), TS_START_AWAITED, &is_awaited,
                     NULL);
    return is_awaited;
}

void ts_module_rename_repeat(const char *procedure, const char *name)
{
    g_auto(Line) line = open_line();
    if (!line.effect)
        return;
    g_autofree char *text = g_strjoin(" ", procedure, name, NULL);
    g_object_set(gimp_drawable_filter_get_config(line.effect), TS_START_RENAME, text, NULL);
    gimp_drawable_filter_update(line.effect);
}
