#pragma once

#include "batch/machine.h"

/* Within the limits of this process's control groups. `root` holds proc and sys. */
TsMachine ts_machine_read_under(const char *root);
