/* The built-in presets in the live effects' dialogs. GIMP fills their lists from one file for each
 * operation, in the profile, which also holds the user's own and the last used values. */
#pragma once

/* Appends those whose names the files lack, and changes nothing that is there. Call it while GIMP
 * starts, since it reads each file once and then writes it from memory. */
void ts_effect_presets_offer(void);
