#include "batch/wire.h"

#include <string.h>
#include <unistd.h>

#include "os/files.h"

/* Recipes and paths are bytes, in any encoding. */
#define ORDER_TYPE "(aysbbbbi)"
#define FILE_TYPE "(ayay)"
#define EVENT_MARK "tessera-event "

static char *as_line(GVariant *floating)
{
    g_autoptr(GVariant) fields = g_variant_ref_sink(floating);
    return g_base64_encode(g_variant_get_data(fields), g_variant_get_size(fields));
}

static GVariant *from_line(const char *line, const char *type)
{
    gsize size;
    guchar *data = g_base64_decode(line, &size);
    return g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(type), data, size, FALSE, g_free, data));
}

char *ts_order_pack(const TsBatch *batch)
{
    TsOptions options = batch->options;
    return as_line(g_variant_new("(^aysbbbbi)", batch->recipe_text, batch->owner,
                                 batch->inputs->len == 0, options.force, options.strict,
                                 options.lossless, options.quality));
}

TsBatch *ts_order_unpack(const char *line, bool *is_question, GError **error)
{
    g_autoptr(GVariant) fields = from_line(line, ORDER_TYPE);
    const char *recipe, *owner;
    gboolean has_no_files, force, strict, lossless;
    int quality;
    g_variant_get(fields, "(^&ay&sbbbbi)", &recipe, &owner, &has_no_files, &force, &strict,
                  &lossless, &quality);
    *is_question = has_no_files;
    TsBatch *batch = ts_batch_new(recipe, (TsOptions){force, strict, lossless, quality}, error);
    if (batch)
        g_set_str(&batch->owner, owner);
    return batch;
}

/* A launcher may start GIMP in another folder, as the AppImage's does. */
char *ts_order_pack_file(const TsBatch *batch, guint index)
{
    g_autofree char *input = ts_path_absolute(batch->inputs->pdata[index]);
    g_autofree char *output = ts_path_absolute(batch->outputs->pdata[index]);
    return as_line(g_variant_new("(^ay^ay)", input, output));
}

void ts_order_unpack_file(const char *line, TsBatch *batch)
{
    g_autoptr(GVariant) fields = from_line(line, FILE_TYPE);
    char *input, *output;
    g_variant_get(fields, "(^ay^ay)", &input, &output);
    g_ptr_array_set_size(batch->inputs, 0);
    g_ptr_array_set_size(batch->outputs, 0);
    g_ptr_array_add(batch->inputs, input);
    g_ptr_array_add(batch->outputs, output);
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
    bool known = event > TS_EVENT_NONE && event <= TS_EVENT_WARNING && *rest == ' ';
    *text = known ? g_strcompress(rest + 1) : g_strdup(line);
    return known ? (TsEvent)event : TS_EVENT_NONE;
}
