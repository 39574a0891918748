#pragma once

/* Those that GIMP 3 may have installed. */
#define TS_CONSOLE_NAMES "gimp-console-3", "gimp-console-3.2", "gimp-console-3.0"
