#include "bin/interruption.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <windows.h>

static GCancellable *stop;
static atomic_bool caught;

static void cancel(G_GNUC_UNUSED gpointer data)
{
    g_cancellable_cancel(stop);
}

/* On a thread of its own. A second one is left to Windows, which ends the process at once. */
static BOOL WINAPI note(G_GNUC_UNUSED DWORD event)
{
    g_idle_add_once(cancel, NULL);
    return !atomic_exchange(&caught, true);
}

GCancellable *ts_interruption_watch(void)
{
    stop = g_cancellable_new();
    SetConsoleCtrlHandler(note, TRUE);
    return stop;
}

void ts_interruption_obey(void)
{
    if (caught)
        exit((int)STATUS_CONTROL_C_EXIT);
}
