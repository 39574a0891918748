/* Where the GIMP that the command starts has its settings, and so the user's presets. */
#pragma once

/* NULL if there is no GIMP, or it has no settings yet. Free it. */
char *ts_find_profile(void);
