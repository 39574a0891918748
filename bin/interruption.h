/* Ctrl-C, or a request to terminate, lets the command tidy up first. */
#pragma once

#include <gio/gio.h>

/* From now on, the main context cancels it upon such a signal. */
GCancellable *ts_interruption_watch(void);

/* Ends the process by the signal, if one came, so that a shell's loop ends as well. */
void ts_interruption_obey(void);
