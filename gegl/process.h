/* Cancel kills the plug-in, so what it leaves in GIMP bears its process id. */
#pragma once

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

static inline bool ts_process_has_ended(int id)
{
    return kill(id, 0) != 0 && errno == ESRCH;
}
