/* What the fake driver needs of the operating system. */
#pragma once

#include <stddef.h>

enum { FAKE_PAGE = 4096, FAKE_MOST_THREADS = 1024, FAKE_STACK_BYTES = 128 << 10 };

/* Whole pages, of which the last faults. NULL on failure. */
void *fake_map_fenced(size_t bytes);
void fake_unmap(void *pages, size_t bytes);

/* Runs a fiber until it suspends itself. At its first turn it starts with `body`, which never
 * returns. One thread at a time may call this. */
void fake_resume_fiber(unsigned index, void (*body)(void));
void fake_suspend_fiber(void);
