/* An output is written as a hidden draft beside its place, and gets its name only when whole. */
#pragma once

#include "batch/outcome.h"
#include "recipes/refusal.h"

/* The absolute path of a new, empty draft with the output's extension; or NULL. */
char *ts_draft_new(const char *output, int owner, GError **error);

/* Checks that the draft is whole and on the disk, and names it. Skips an output that exists by
 * now, unless forced. The caller removes the draft in any case. */
TsFileOutcome ts_draft_publish(const char *draft, const char *output, bool force, GError **error);

/* Those whose owners were processes of this machine, and have ended. */
void ts_draft_remove_abandoned(const char *folder);
