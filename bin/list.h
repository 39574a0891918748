/* What --list prints. */
#pragma once

/* The filters with their arguments, and the presets. Damaged ones go to standard error. */
void ts_list_print(void);
