/* GIMP's Repeat and Re-Show name a procedure by its menu label, which no plug-in can change once it
 * is registered. The menu's procedure stands for every filter, so the module renames those two. */
#pragma once

/* Does nothing unless they would run this procedure. For the main thread. */
void ts_history_rename(const char *procedure, const char *name);
