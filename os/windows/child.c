/* GSubprocess cannot keep a console program from opening a window. */
#include "os/child.h"

#include <gio/gwin32inputstream.h>
#include <gio/gwin32outputstream.h>
#include <windows.h>

#include "os/windows/quoting.h"
#include "os/windows/text.h"

struct TsChild {
    HANDLE process, job;
    GOutputStream *input;
    GInputStream *output;
};

/* The first GLib program starts a message bus for all. In a job, that would end with it, and take
 * along whoever had connected since, even the user's own GIMP. */
static void *environment_block(char **environment)
{
    g_auto(GStrv) settings =
        g_environ_setenv(environment ? g_strdupv(environment) : g_get_environ(),
                         "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    GArray *block = g_array_new(TRUE, FALSE, sizeof(wchar_t));
    for (char **next = settings; *next; next++) {
        g_autofree wchar_t *setting = ts_widened(*next);
        g_array_append_vals(block, setting, wcslen(setting) + 1);
    }
    return g_array_free(block, FALSE);
}

/* Its processes end when the last handle to it closes, however this process ends. */
static HANDLE job_new(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    };
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static bool launch(TsChild *child, const char *const *words, char **environment,
                   STARTUPINFOW *streams)
{
    g_autofree char *line = ts_command_line_of(words);
    g_autofree wchar_t *wide_line = ts_widened(line);
    g_autofree void *block = environment_block(environment);
    PROCESS_INFORMATION started;
    if (!SetHandleInformation(streams->hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !SetHandleInformation(streams->hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !CreateProcessW(NULL, wide_line, NULL, NULL, TRUE,
                        CREATE_NO_WINDOW | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT, block,
                        NULL, streams, &started))
        return false;
    child->process = started.hProcess;
    child->job = job_new();
    AssignProcessToJobObject(child->job, child->process);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

static void close_all(HANDLE one, HANDLE other)
{
    if (one)
        CloseHandle(one);
    if (other)
        CloseHandle(other);
}

TsChild *ts_child_start(const char *const *words, char **environment, GError **error)
{
    TsChild child = {0};
    HANDLE input = NULL, output = NULL;
    STARTUPINFOW streams = {sizeof streams, .dwFlags = STARTF_USESTDHANDLES};
    bool has_pipes = CreatePipe(&streams.hStdInput, &input, NULL, 0) &&
                     CreatePipe(&output, &streams.hStdOutput, NULL, 0);
    streams.hStdError = streams.hStdOutput;
    bool has_started = has_pipes && launch(&child, words, environment, &streams);
    int failure = (int)GetLastError();
    close_all(streams.hStdInput, streams.hStdOutput);
    if (!has_started) {
        close_all(input, output);
        g_autofree char *cause = g_win32_error_message(failure);
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "cannot start %s: %s", *words,
                    cause);
        return NULL;
    }
    child.input = g_win32_output_stream_new(input, TRUE);
    child.output = g_win32_input_stream_new(output, TRUE);
    return g_memdup2(&child, sizeof child);
}

GOutputStream *ts_child_input(const TsChild *child)
{
    return child->input;
}

GInputStream *ts_child_output(const TsChild *child)
{
    return child->output;
}

void ts_child_kill(TsChild *child)
{
    TerminateJobObject(child->job, EXIT_FAILURE);
}

static DWORD wait_for(const TsChild *child)
{
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child->process, INFINITE);
    GetExitCodeProcess(child->process, &status);
    return status;
}

/* Windows refuses memory, and kills nobody for it. */
bool ts_child_finish(TsChild *child)
{
    wait_for(child);
    close_all(child->process, child->job);
    g_object_unref(child->input);
    g_object_unref(child->output);
    g_free(child);
    return false;
}

/* The job sees to that. */
bool ts_child_follow_parent(G_GNUC_UNUSED GError **error)
{
    return true;
}

char *ts_output_of(const char *const *words)
{
    TsChild *child = ts_child_start(words, NULL, NULL);
    if (!child)
        return NULL;
    g_autoptr(GDataInputStream) text = g_data_input_stream_new(child->output);
    g_autofree char *output = g_data_input_stream_read_upto(text, "", 0, NULL, NULL, NULL);
    bool has_succeeded = wait_for(child) == EXIT_SUCCESS;
    ts_child_finish(child);
    return has_succeeded ? g_steal_pointer(&output) : NULL;
}
