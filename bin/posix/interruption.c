#include "bin/interruption.h"

#include <glib-unix.h>
#include <signal.h>

static GCancellable *stop;
static int caught;

static gboolean note(gpointer number)
{
    caught = GPOINTER_TO_INT(number);
    g_cancellable_cancel(stop);
    return G_SOURCE_REMOVE; /* a second one ends the process at once */
}

/* A shell has its background jobs ignore Ctrl-C. */
static void watch(int number)
{
    if (signal(number, SIG_IGN) != SIG_IGN)
        g_unix_signal_add_full(G_PRIORITY_HIGH, number, note, GINT_TO_POINTER(number), NULL);
}

GCancellable *ts_interruption_watch(void)
{
    stop = g_cancellable_new();
    watch(SIGINT);
    watch(SIGTERM);
    return stop;
}

void ts_interruption_obey(void)
{
    if (caught && signal(caught, SIG_DFL) != SIG_ERR)
        raise(caught);
}
