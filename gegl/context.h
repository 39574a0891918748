/* The engine's context in this process. What it learns of the machine lasts in the user's cache. */
#pragma once

#include "engine/context.h"

TsContext *ts_process_context(void);

/* Writes the cache, if jobs have shown something new. A failure costs only that knowledge. */
void ts_process_context_save(void);
