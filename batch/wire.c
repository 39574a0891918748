#include "batch/wire.h"

#include <string.h>
#include <unistd.h>

/* Version, recipe, force, owner, and inputs with their outputs. Paths are bytes, in any encoding.
 */
#define ORDER_TYPE "(saybia(ayay))"
#define EVENT_MARK "tessera-event "

/* A launcher may start GIMP in another folder, as the AppImage's does. */
static char *absolute(const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

GBytes *ts_order_pack(const char *recipe, const TsBatch *batch)
{
    GVariantBuilder files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    for (guint index = 0; index < batch->inputs->len; index++) {
        g_autofree char *input = absolute(batch->inputs->pdata[index]);
        g_autofree char *output = absolute(batch->outputs->pdata[index]);
        g_variant_builder_add(&files, "(^ay^ay)", input, output);
    }
    g_autoptr(GVariant) order = g_variant_new("(s^aybia(ayay))", TESSERA_VERSION, recipe,
                                              batch->force, batch->owner, &files);
    return g_variant_get_data_as_bytes(order);
}

TsBatch *ts_order_unpack(GBytes *order, GError **error)
{
    g_autoptr(GVariant) fields = g_variant_new_from_bytes(G_VARIANT_TYPE(ORDER_TYPE), order, FALSE);
    const char *version, *recipe;
    gboolean force;
    int owner;
    g_autoptr(GVariantIter) files = NULL;
    g_variant_get(fields, "(&s^&aybia(ayay))", &version, &recipe, &force, &owner, &files);
    if (!g_str_equal(version, TESSERA_VERSION)) {
        ts_refuse(error, "the command is not of the plug-in's version");
        return NULL;
    }
    TsBatch *batch = ts_batch_new(recipe, force, error);
    if (!batch)
        return NULL;
    batch->owner = owner;
    for (char *input, *output; g_variant_iter_next(files, "(^ay^ay)", &input, &output);) {
        g_ptr_array_add(batch->inputs, input);
        g_ptr_array_add(batch->outputs, output);
    }
    return batch;
}

bool ts_event_send(TsEvent event, const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    /* GIMP may have left a line unfinished. */
    g_autofree char *line = g_strdup_printf("\n" EVENT_MARK "%d %s\n", event, escaped);
    return write(STDOUT_FILENO, line, strlen(line)) > 0;
}

TsEvent ts_event_parse(const char *line, char **text)
{
    char *rest = NULL;
    gint64 event = g_str_has_prefix(line, EVENT_MARK)
                       ? g_ascii_strtoll(line + strlen(EVENT_MARK), &rest, 10)
                       : TS_EVENT_NONE;
    bool known = event > TS_EVENT_NONE && event <= TS_EVENT_GOODBYE && *rest == ' ';
    *text = known ? g_strcompress(rest + 1) : g_strdup(line);
    return known ? (TsEvent)event : TS_EVENT_NONE;
}
