/* Scratch images. All work is done in them, so that the user's image changes only at the very end
 * and a killed plug-in leaves it as it was. */
#pragma once

#include "plugin/layers.h"

/* An empty image, with undo off, the size, resolution and precision of `like`, and its profile if
 * the type is the same. */
GimpImage *ts_image_new_like(GimpImage *like, GimpImageBaseType type);

/* The same as scratch, whose canvas may be smaller. */
GimpImage *ts_scratch_new(GimpImage *like, GimpImageBaseType type);

/* A layer of one pixel, in a scratch image of its own. */
GimpDrawable *ts_scratch_speck(void);

/* Deletes this process's scratch images, and those that killed ones left. */
void ts_scratch_delete_all(void);

/* A plain layer in a new scratch image with the drawable's pixels, effects included, in its format
 * and at its offsets. NULL if GIMP refuses. */
GimpLayer *ts_scratch_copy(GimpDrawable *drawable);

/* The same without the effects, of a drawable that has pixels of its own. */
GimpLayer *ts_scratch_copy_bare(GimpDrawable *drawable);

/* The same of the canvas as it looks. It has alpha. */
GimpLayer *ts_scratch_copy_visible(GimpImage *image);

/* Multiplies a scratch layer's alpha by the selection of `image`. */
bool ts_scratch_apply_selection(GimpLayer *layer, GimpImage *image);

/* Gives a scratch layer or group that selection as its mask, or without one a white mask. */
bool ts_scratch_mask_by_selection(GimpLayer *layer, GimpImage *image);
