/* The pointer, keys and buttons that move a canvas. */
#pragma once

#include "ui/canvas.h"

void ts_canvas_connect_input(TsCanvas *canvas);

/* A row of buttons for the split and the zoom. */
GtkWidget *ts_canvas_buttons_new(TsCanvas *canvas, GtkWidget *other_view);
