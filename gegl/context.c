#include "gegl/context.h"

#include <gegl.h>

#include "engine/environment.h"

static char *cache_path(void)
{
    return g_build_filename(g_get_user_cache_dir(), "tessera", "speeds.ini", NULL);
}

/* The estimates that are corrected change from version to version. */
static char *group_of(const TsBackend *backend)
{
    return g_strconcat(backend->name, " " TESSERA_VERSION, NULL);
}

/* A missing or damaged number reads as 0, which the context refuses as a speed. */
static TsLearned read_learned(GKeyFile *file, const char *group)
{
    TsLearned learned = {
        .speed = {g_key_file_get_double(file, group, "computing", NULL),
                  g_key_file_get_double(file, group, "link", NULL)},
        .start_seconds = g_key_file_get_double(file, group, "start", NULL),
    };
    g_autofree char *device = g_key_file_get_string(file, group, "device", NULL);
    g_strlcpy(learned.device, device ? device : "", sizeof learned.device);
    for (int kind = 0; kind < TS_STAGE_KINDS; kind++)
        learned.log_corrections[kind] =
            g_key_file_get_double(file, group, ts_stage_names[kind], NULL);
    return learned;
}

static void write_learned(GKeyFile *file, const char *group, const TsLearned *learned)
{
    g_key_file_set_string(file, group, "device", learned->device);
    g_key_file_set_double(file, group, "computing", learned->speed.computing);
    g_key_file_set_double(file, group, "link", learned->speed.link_bytes_per_second);
    g_key_file_set_double(file, group, "start", learned->start_seconds);
    for (int kind = 0; kind < TS_STAGE_KINDS; kind++)
        g_key_file_set_double(file, group, ts_stage_names[kind], learned->log_corrections[kind]);
}

/* GIMP sizes it as if it were alone, and overrides GEGL's own variable. */
static void share_tile_cache(void)
{
    guint64 bytes, most = (guint64)ts_environment_cache_megabytes() << 20;
    if (!most)
        return;
    g_object_get(gegl_config(), "tile-cache-size", &bytes, NULL);
    g_object_set(gegl_config(), "tile-cache-size", MIN(bytes, most), NULL);
}

static gpointer begin(G_GNUC_UNUSED gpointer data)
{
    static TsContext context;
    ts_context_init(&context);
    share_tile_cache();
    g_autofree char *path = cache_path();
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return &context;
    for (int index = 0; index < context.backend_count; index++) {
        g_autofree char *group = group_of(context.backends[index]);
        TsLearned learned = read_learned(file, group);
        ts_context_recall(&context, index, &learned);
    }
    return &context;
}

TsContext *ts_process_context(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, begin, NULL);
}

void ts_process_context_save(void)
{
    TsContext *context = ts_process_context();
    TsLearned learned[TS_MAX_BACKENDS];
    /* Times taken in a crowd say little of the machine. */
    if (ts_environment_sharers() > 1 || !ts_context_take_news(context, learned))
        return;
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (int index = 0; index < context->backend_count; index++) {
        g_autofree char *group = group_of(context->backends[index]);
        if (*learned[index].device)
            write_learned(file, group, &learned[index]);
    }
    g_autofree char *path = cache_path(), *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    /* No job should wait for a disk to sync. */
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}
