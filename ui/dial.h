/* A dial that turns an angle, with the shape of a lens's aperture inside if there is one. */
#pragma once

#include <gtk/gtk.h>

/* The angle is in degrees, clockwise. `blades` may be NULL. */
GtkWidget *ts_dial_new(GtkAdjustment *angle, GtkAdjustment *blades);
