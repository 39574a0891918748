/* The preview's window on the layer: where it looks, and what it has to show. */
#pragma once

#include "ui/picture.h"
#include "ui/widgets.h"

/* A pixel of the layer, or of a copy beside it. */
typedef struct {
    bool is_set;
    int x, y;
} TsSpot;

typedef struct {
    GtkWidget *widget;
    GimpZoomModel *zoom;
    bool is_fitted; /* the zoom follows the window's size */
    bool is_split;
    double divider; /* as a share of the widget's width */

    /* The owner keeps these up to date. Until it has, the pictures are moved and stretched to fit.
     */
    TsPicture before, after;
    const char *notice; /* why the picture is not the true one; may be NULL */
    bool is_busy;
    double progress;

    TsListener moved;   /* hears when the viewport may differ */
    TsListener probed;  /* and when ts_canvas_probe may */
    TsListener clicked; /* hears of a press that did not become a drag */
    TsSpot click;       /* in the layer */
    double click_angle; /* about the widget's middle, in radians clockwise from the right */

    /* Private to the canvas, its drawing and its input. */
    GeglRectangle layer; /* on the image's canvas */
    bool is_tiled;
    double centre_x, centre_y; /* the layer's point in the middle of the widget */
    TsSpot pin;
    bool has_pointer, drags_divider;
    double dragged; /* since the press */
    double pointer_x, pointer_y, scrolled;
    guint refit;
} TsCanvas;

/* Starts at 100%, on the middle of the selection. The owner sets the listeners. */
void ts_canvas_init(TsCanvas *canvas, const TsSubject *subject);
/* Once the widget is destroyed. */
void ts_canvas_clear(TsCanvas *canvas);

/* Goes on looking at the same place of the image, and forgets the pictures. */
void ts_canvas_set_subject(TsCanvas *canvas, const TsSubject *subject);

/* Lays eight copies around the layer, and looks at where four meet. */
void ts_canvas_set_tiled(TsCanvas *canvas, bool is_tiled);

/* Empty until the widget has a size. */
TsViewport ts_canvas_viewport(const TsCanvas *canvas);

/* The visible part of the zoomed layer, in the screen's own pixels. It may overhang the layer. */
GeglRectangle ts_canvas_visible_rect(const TsCanvas *canvas);

/* The pixel of the layer under the pointer, or else the pinned one. */
TsSpot ts_canvas_probe(const TsCanvas *canvas);

/* Distances and places are in the widget's units. */
void ts_canvas_pan(TsCanvas *canvas, double by_x, double by_y);
void ts_canvas_zoom_about(TsCanvas *canvas, GimpZoomType step, double x, double y);
void ts_canvas_zoom_to_fit(TsCanvas *canvas);
void ts_canvas_zoom_to_pixels(TsCanvas *canvas);
void ts_canvas_click(TsCanvas *canvas, double x, double y);
double ts_canvas_divider_x(const TsCanvas *canvas);
void ts_canvas_set_divider(TsCanvas *canvas, double share);
TsSpot ts_canvas_spot_at(const TsCanvas *canvas, double x, double y);
void ts_canvas_place_of(const TsCanvas *canvas, TsSpot spot, double *x, double *y);

/* Keeps it on the layer, and pans to keep it in view. */
void ts_canvas_set_pin(TsCanvas *canvas, TsSpot pin);
