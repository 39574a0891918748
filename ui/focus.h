/* The preview's two aids to focusing, for a filter with a map of depth. */
#pragma once

#include "ui/picture.h"

/* From 0 to 1, at a pixel of the layer. NaN in a hole. */
double ts_focus_depth_at(const TsCompanion *map, int x, int y);

/* Tints what the step spreads by less than a pixel. */
void ts_focus_tint(const TsPipelineStep *step, TsPicture *picture);
