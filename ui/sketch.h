/* A quick likeness of a zoomed-out picture: the steps run on the shrunk layer, with shrunk sizes.
 */
#pragma once

#include "ui/picture.h"

/* Whether the true picture is far enough away. */
bool ts_sketch_is_due(const TsPictureOrder *order);

/* As ts_picture_make, but the picture has no result, and its scale may be less. */
TsStatus ts_sketch_make(const TsPictureOrder *order, TsPicture *picture, TsReport *report);
