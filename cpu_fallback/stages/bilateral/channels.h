/* The bilateral stage works on one channel's rows at a time. */
#pragma once

#include "cpu_fallback/rows/layout.h"

/* The latest rows of the stage's input, each channel apart. Under alpha 0 colour is 0. */
typedef struct {
    TsRect rect;
    int channels, size;
    size_t pitch;
    float *rows;
} TsChannelRows;

static inline float *ts_channel_at(const TsChannelRows *ring, int channel, int x, int y)
{
    ptrdiff_t slot = (y - ring->rect.y) % ring->size;
    return ring->rows + (slot * ring->channels + channel) * ring->pitch + (x - ring->rect.x);
}
