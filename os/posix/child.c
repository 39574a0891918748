#include "os/child.h"

#include <signal.h>
#include <unistd.h>

struct TsChild {
    GSubprocess *process;
    int group;
};

static void prepare_process(G_GNUC_UNUSED gpointer data)
{
    setpgid(0, 0);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
}

TsChild *ts_child_start(const char *const *words, char **environment, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_child_setup(launcher, prepare_process, NULL, NULL);
    if (environment)
        g_subprocess_launcher_set_environ(launcher, environment);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, words, error);
    if (!process)
        return NULL;
    signal(SIGPIPE, SIG_IGN); /* it may die just before it is written to */
    const char *id = g_subprocess_get_identifier(process);
    TsChild child = {process, id ? (int)g_ascii_strtoll(id, NULL, 10) : 0};
    return g_memdup2(&child, sizeof child);
}

GOutputStream *ts_child_input(const TsChild *child)
{
    return g_subprocess_get_stdin_pipe(child->process);
}

GInputStream *ts_child_output(const TsChild *child)
{
    return g_subprocess_get_stdout_pipe(child->process);
}

/* A sandbox may have left the group, and then what is in it sees the input close. */
void ts_child_kill(TsChild *child)
{
    if (child->group > 0)
        kill(-child->group, SIGKILL);
    g_output_stream_close(ts_child_input(child), NULL, NULL);
}

bool ts_child_finish(TsChild *child)
{
    g_autoptr(GSubprocess) process = child->process;
    g_free(child);
    g_subprocess_wait(process, NULL, NULL);
    return g_subprocess_get_if_signaled(process) && g_subprocess_get_term_sig(process) == SIGKILL;
}

static gpointer end_group_with_input(G_GNUC_UNUSED gpointer data)
{
    GPollFD input = {STDIN_FILENO, G_IO_HUP};
    while (g_poll(&input, 1, -1) <= 0)
        continue;
    kill(0, SIGKILL);
    return NULL;
}

bool ts_child_follow_parent(GError **error)
{
    g_autoptr(GThread) watcher = g_thread_try_new("parent", end_group_with_input, NULL, error);
    return watcher != NULL;
}

char *ts_output_of(const char *const *words)
{
    g_autofree char *output = NULL;
    int status;
    bool has_run =
        g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, &output, NULL, &status, NULL);
    return has_run && g_spawn_check_wait_status(status, NULL) ? g_steal_pointer(&output) : NULL;
}
