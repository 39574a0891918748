/* Where GIMP 3's console is. */
#pragma once

#include <glib.h>

/* The words that start it: the one on the PATH, or else Flatpak's. NULL if there is neither. */
GStrv ts_find_gimp(GError **error);
