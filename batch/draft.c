#include "batch/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "batch/file_types.h"
#include "batch/paths.h"
#include "batch/truncation.h"
#include "os/files.h"
#include "os/processes.h"

/* The owner's id follows. Machines may share a folder. */
static char *draft_prefix(void)
{
    return g_strdup_printf(".tessera-%08x-", g_str_hash(g_get_host_name()));
}

static bool refuse_to_write(const char *output, GError **error)
{
    return ts_refuse(error, "cannot write %s: %s", output, g_strerror(errno));
}

/* Containers may share a host name and process ids too. */
char *ts_draft_owner_new(void)
{
    return g_strdup_printf("%d-%08x", ts_process_id(), g_random_int());
}

static char *draft_path(const char *output, const char *owner)
{
    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    g_autofree char *absolute = ts_path_resolve(folder), *prefix = draft_prefix();
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%s" G_DIR_SEPARATOR_S "%s%s-%.16s.%s", absolute, prefix, owner, digest,
                           ts_path_extension(output));
}

/* An exporter would not say as clearly why it cannot. */
static bool can_create(const char *path)
{
    int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file >= 0 && g_close(file, NULL) && g_unlink(path) == 0;
}

char *ts_draft_new(const char *output, const char *owner, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output), *draft = draft_path(output, owner);
    if (g_mkdir_with_parents(folder, 0777) == 0 && can_create(draft))
        return g_steal_pointer(&draft);
    refuse_to_write(output, error);
    return NULL;
}

void ts_draft_remove(const char *output, const char *owner)
{
    g_autofree char *draft = draft_path(output, owner);
    g_unlink(draft);
}

void ts_draft_remove_abandoned(const char *folder)
{
    g_autofree char *prefix = draft_prefix();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, prefix))
            continue;
        int owner = (int)g_ascii_strtoll(name + strlen(prefix), NULL, 10);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (owner > 0 && ts_process_has_ended(owner))
            g_unlink(path);
    }
}

/* Some of GIMP's exporters report success although their last writes failed. Whatever stopped
 * them, a full disk or a quota, also keeps the file from growing now. */
static bool has_room_to_grow(int file)
{
    static const char spare[1 << 16];
    off_t size = lseek(file, 0, SEEK_END);
    for (size_t done = 0; done < sizeof spare;) {
        ssize_t count = write(file, spare, sizeof spare - done);
        if (count <= 0)
            return false;
        done += count;
    }
    return ftruncate(file, size) == 0;
}

static bool check_and_sync(const char *draft, const char *output, GError **error)
{
    g_autofd int file = g_open(draft, O_WRONLY, 0);
    if (file < 0 || !has_room_to_grow(file) || g_fsync(file) != 0)
        return refuse_to_write(output, error);
    if (lseek(file, 0, SEEK_END) == 0 || ts_file_is_truncated(draft))
        return ts_refuse(error, "cannot write %s: GIMP left it unfinished", output);
    return true;
}

static bool replace(const char *draft, const char *output)
{
    GStatBuf old;
    if (g_stat(output, &old) == 0 && S_ISREG(old.st_mode))
        g_chmod(draft, old.st_mode & 0777);
    return g_rename(draft, output) == 0;
}

TsFileOutcome ts_draft_publish(const char *draft, const char *output, bool force, GError **error)
{
    if (!check_and_sync(draft, output, error))
        return TS_FILE_FAILED;
    if (force ? replace(draft, output) : ts_file_claim_name(draft, output))
        return TS_FILE_WRITTEN;
    if (!force && g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return TS_FILE_SKIPPED;
    refuse_to_write(output, error);
    return TS_FILE_FAILED;
}
