/* How to start GIMP 3 without windows. */
#pragma once

#include <glib.h>

/* The words that start its console, or failing that GIMP itself. Or NULL. */
GStrv ts_find_gimp(GError **error);
