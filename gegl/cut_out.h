/* A hidden operation that keeps a rectangle (x, y, width, height) and shifts it by (-left, -top).
 * GIMP refuses gegl:crop as an effect, and libgimp cannot carry gegl:translate's properties. */
#pragma once

#define TS_CUT_OUT_OPERATION "tessera-private:cut-out"

void ts_cut_out_register(void);
