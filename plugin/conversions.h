/* Half of GIMP's start is babl's search for ways between pixel formats. babl keeps what it found in
 * the user's cache, but only for a process that shuts it down, and neither GIMP nor a plug-in does.
 * So the plug-in's program does that search once, in a process without GIMP. */
#pragma once

#define TS_CACHE_CONVERSIONS_OPTION "--cache-conversions"

/* Starts that process and waits, unless that was done for this version of babl. */
void ts_conversions_cache_once(void);

/* All that the process does. */
void ts_conversions_cache(void);
