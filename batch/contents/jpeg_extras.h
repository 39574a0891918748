/* What phones and cameras pack into a JPEG beside its picture, which no library here knows. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct jpeg_marker_struct;

/* `rest` is what follows the picture, up to `end`. */
void ts_jpeg_lose_extras(const struct jpeg_marker_struct *segments, const uint8_t *rest,
                         const uint8_t *end, GString *losses);
