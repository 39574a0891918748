/* How to start GIMP 3 without windows. */
#pragma once

#include <glib.h>

/* The words that start the console on the PATH, or Flatpak's, or else GIMP itself. Or NULL. */
GStrv ts_find_gimp(GError **error);
