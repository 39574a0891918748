/* What tests need of the operating system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* NULL removes it. */
void set_variable(const char *name, const char *value);

/* Of this process, for good. False where that has no effect. */
bool cap_resources(size_t bytes, int processor_seconds);

enum { PROCESS_ABORTED = -1, PROCESS_CRASHED = -2 };

/* Returns what `work` does, from 0 to 255, or one of the above. The new process has a copy of
 * `data`, whose pointers may only lead to functions and constants, and maybe nothing else. */
int in_new_process(int (*work)(const void *data), const void *data, size_t size);
