/* Draws a canvas: its pictures, and the marks that lie on them. */
#pragma once

#include "ui/canvas.h"

void ts_canvas_connect_drawing(TsCanvas *canvas);
