/* The pointer and the keys that move a canvas. */
#pragma once

#include "ui/canvas.h"

void ts_canvas_connect_input(TsCanvas *canvas);
