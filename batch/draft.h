/* An output is written as a hidden draft beside its place, and gets its name only when whole. */
#pragma once

#include "batch/outcome.h"
#include "recipes/refusal.h"

/* Stands for one run of this process. Free it. */
char *ts_draft_owner_new(void);

/* Makes the output's folder, and returns the absolute path for a draft, with the output's
 * extension; or NULL. No file is there yet, and it is to be exported to once: GIO replaces a file
 * by way of a .goutputstream file, which a kill would leave and no run could tell for its own. */
char *ts_draft_new(const char *output, const char *owner, GError **error);

/* For when the process that wrote it has died. */
void ts_draft_remove(const char *output, const char *owner);

/* Checks that the draft is whole and on the disk, and names it. Skips an output that exists by
 * now, unless forced. The caller removes the draft in any case. */
TsFileOutcome ts_draft_publish(const char *draft, const char *output, bool force, GError **error);

/* Those whose owners were processes of this machine, and have ended. */
void ts_draft_remove_abandoned(const char *folder);
