/* The preview's window on the layer: zooms, pans, and shows before and after side by side. */
#pragma once

#include "ui/picture.h"
#include "ui/widgets.h"

typedef struct {
    GtkWidget *widget;
    GimpZoomModel *zoom;
    /* The owner keeps these up to date. Until it has, they are moved and stretched to fit. */
    TsPicture before, after;
    TsListener clicked;       /* hears of a press that did not become a drag */
    int clicked_x, clicked_y; /* in the layer */

    /* Private to the canvas and its input. */
    TsListener moved;
    int layer_width, layer_height;
    double centre_x, centre_y; /* the layer's point in the middle of the widget */
    bool is_split;
    double divider; /* as a share of the widget's width */
    bool drags_divider;
    double dragged; /* since the press */
    double pointer_x, pointer_y, scrolled;
} TsCanvas;

/* Starts at 100%, on the middle of the selection. `moved` hears when the viewport may differ. */
void ts_canvas_init(TsCanvas *canvas, const TsSubject *subject, TsListener moved);
/* Once the widget is destroyed. */
void ts_canvas_clear(TsCanvas *canvas);

TsViewport ts_canvas_viewport(const TsCanvas *canvas);

/* Distances and places are in the widget's units. */
void ts_canvas_pan(TsCanvas *canvas, double by_x, double by_y);
void ts_canvas_zoom_about(TsCanvas *canvas, GimpZoomType step, double x, double y);
void ts_canvas_click(TsCanvas *canvas, double x, double y);
void ts_canvas_zoom_to_fit(TsCanvas *canvas);
double ts_canvas_divider_x(const TsCanvas *canvas);
