/* Stored values as text, in a layer's own units: whole codes, or floats as they are. */
#pragma once

#include "ui/subject.h"

/* Free the results. */

/* `value` is 1 for white. */
char *ts_value_text(const Babl *format, double value);

/* Each channel of a pixel of the subject. Given a result, as that leaves it, through the selection.
 */
char *ts_pixel_text(const TsSubject *subject, GeglBuffer *result, int x, int y);
