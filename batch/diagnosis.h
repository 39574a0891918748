/* Why GIMP did not get to the end of an order. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Script-Fu for a GIMP that lacks the plug-in, which leaves the clue to where it looked. */
#define TS_ABSENCE_MARK "tessera-absent "
#define TS_NOTE_ABSENCE                                                                            \
    "(display (string-append \"\\n" TS_ABSENCE_MARK "\" gimp-directory \"\\n\"))"

/* GIMP has ended, and `chatter` is the lines that it wrote since the plug-in last spoke. Free the
 * sentences. */
char *ts_diagnose(bool was_killed, const char *chatter);
