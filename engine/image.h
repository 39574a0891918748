/* The images that passes read and write: the layer, the result, and the grids between them. */
#pragma once

#include "engine/job.h"

typedef struct {
    TsPixels pixels;
    TsLayer layer;
    TsRect held;   /* where it has pixels; a wrapping grid may hold some outside its layer */
    bool resident; /* its memory is a device's, so it can only be borrowed */
} TsImage;

/* Fills the view with the image, extended by the border. */
void ts_image_read(const TsImage *image, TsBorder border, const TsView *view);

void ts_image_write(const TsImage *image, const TsView *view);

/* Points `view` into the image's own memory, if that has `view->rect` and `slack` bytes around. */
bool ts_image_borrow(const TsImage *image, TsView *view, size_t slack);

/* What an image must hold for ts_image_read to serve any part of `wanted`. A `periodic` one can be
 * computed past its edges. */
TsRect ts_image_cover(TsLayer layer, TsBorder border, TsRect wanted, bool periodic);
