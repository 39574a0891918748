/* Pixel-by-pixel arithmetic on planes of one size. The scheduler fuses it into the stage before.
 *
 * It works on colour, where one channel serves for three. A result has no alpha unless it says so.
 */
#pragma once

#include "core/graph.h"

TsPlane ts_scale(TsPlane a, double factor, double offset);
TsPlane ts_offset(TsPlane a, double offset);

/* a, but 0 where its size is under the threshold. */
TsPlane ts_gate(TsPlane a, double threshold);

TsPlane ts_subtract(TsPlane a, TsPlane b);
TsPlane ts_add_scaled(TsPlane a, TsPlane b, double factor); /* a + factor b */
TsPlane ts_multiply(TsPlane a, TsPlane b);
TsPlane ts_maximum(TsPlane a, TsPlane b);

/* a / b, but `otherwise` where b is under `least`. */
TsPlane ts_divide(TsPlane a, TsPlane b, double least, double otherwise);

/* Undoes ts_weighted, and keeps alpha. Colour is 0 where alpha is. */
TsPlane ts_unweighted(TsPlane a);

/* The weighted plane `a`, with b standing in for whatever its alpha lacks of `full`. */
TsPlane ts_over(TsPlane a, TsPlane b, double full);

/* a, but b where a is fully transparent. */
TsPlane ts_backed(TsPlane a, TsPlane b);

/* a, with its alpha, or 1, multiplied by the one channel of b. */
TsPlane ts_faded(TsPlane a, TsPlane b);

/* The colour of a with the alpha of b, or with none if b has none. */
TsPlane ts_with_alpha(TsPlane a, TsPlane b);

/* The same, but opaque wherever b shows at all. */
TsPlane ts_with_silhouette(TsPlane a, TsPlane b);

/* Its luma, with its alpha. */
TsPlane ts_grey(TsPlane a);
