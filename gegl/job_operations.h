/* The two private operations of orders.h, through which the plug-in reaches the jobs. */
#pragma once

#include <stdbool.h>

/* False if another copy of the module has done so. */
bool ts_job_operations_register(void);
