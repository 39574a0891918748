/* Rectangles of pixels in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks the small functions that host and device code share. */
#ifdef __CUDACC__
#define TS_INLINE static __host__ __device__ __forceinline__
#else
#define TS_INLINE static inline
#endif

/* U32 and F64 reach only the stages that promise exact results: see ts_plan_keeps_wide_samples. */
typedef enum { TS_U8, TS_U16, TS_F32, TS_U32, TS_F64 } TsSample;

typedef enum { TS_CURVE_LINEAR, TS_CURVE_SRGB } TsCurve;

/* Interleaved channels: Y, YA, RGB or RGBA. A layer's alpha is straight, not premultiplied. */
typedef struct {
    TsSample sample;
    int channels;
    TsCurve curve;
} TsFormat;

typedef struct {
    int width, height;
} TsSize;

typedef struct {
    int x, y, width, height;
} TsRect;

/* A layer's pixels run from (0, 0) to its size. */
typedef struct {
    int width, height;
    TsFormat format;
} TsLayer;

/* `data` points at pixel (rect.x, rect.y). A view does not own its memory. */
typedef struct {
    uint8_t *data;
    ptrdiff_t stride;
    TsRect rect;
    TsFormat format;
} TsView;

TS_INLINE int ts_min(int a, int b)
{
    return a < b ? a : b;
}

TS_INLINE int ts_max(int a, int b)
{
    return a > b ? a : b;
}

TS_INLINE int ts_ceil_div(int count, int step)
{
    return (count + step - 1) / step;
}

TS_INLINE size_t ts_round_up(size_t count, size_t step)
{
    return (count + step - 1) / step * step;
}

/* For any sign of `index`. */
TS_INLINE int ts_round_down(int index, int power_of_two)
{
    return index & -power_of_two;
}

TS_INLINE int ts_sample_bytes(TsSample sample)
{
    return sample == TS_U8 ? 1 : sample == TS_U16 ? 2 : sample == TS_F64 ? 8 : 4;
}

TS_INLINE int ts_pixel_bytes(TsFormat format)
{
    return ts_sample_bytes(format.sample) * format.channels;
}

/* Whether the two lie alike in memory, whatever their curves. */
TS_INLINE bool ts_same_layout(TsFormat a, TsFormat b)
{
    return a.sample == b.sample && a.channels == b.channels;
}

TS_INLINE bool ts_has_alpha(int channels)
{
    return channels % 2 == 0;
}

TS_INLINE int ts_colour_channels(int channels)
{
    return channels < 3 ? 1 : 3;
}

TS_INLINE uint8_t *ts_view_at(const TsView *view, int x, int y)
{
    return view->data + (y - view->rect.y) * view->stride +
           (ptrdiff_t)(x - view->rect.x) * ts_pixel_bytes(view->format);
}

TS_INLINE size_t ts_view_row_bytes(const TsView *view)
{
    return (size_t)view->rect.width * (size_t)ts_pixel_bytes(view->format);
}

TS_INLINE TsView ts_view_crop(const TsView *view, TsRect rect)
{
    TsView part = {ts_view_at(view, rect.x, rect.y), view->stride, rect, view->format};
    return part;
}

TS_INLINE TsRect ts_rect_grow(TsRect rect, int by_x, int by_y)
{
    TsRect grown = {rect.x - by_x, rect.y - by_y, rect.width + 2 * by_x, rect.height + 2 * by_y};
    return grown;
}

TS_INLINE TsRect ts_rect_intersect(TsRect a, TsRect b)
{
    int x = ts_max(a.x, b.x), y = ts_max(a.y, b.y);
    TsRect both = {x, y, ts_max(ts_min(a.x + a.width, b.x + b.width) - x, 0),
                   ts_max(ts_min(a.y + a.height, b.y + b.height) - y, 0)};
    return both;
}

/* The smallest that holds both. An empty one counts for nothing. */
TS_INLINE TsRect ts_rect_union(TsRect a, TsRect b)
{
    int x = ts_min(a.x, b.x), y = ts_min(a.y, b.y);
    TsRect both = {x, y, ts_max(a.x + a.width, b.x + b.width) - x,
                   ts_max(a.y + a.height, b.y + b.height) - y};
    return a.width == 0 ? b : b.width == 0 ? a : both;
}

TS_INLINE TsRect ts_layer_rect(TsLayer layer)
{
    TsRect all = {0, 0, layer.width, layer.height};
    return all;
}

TS_INLINE bool ts_rect_contains(TsRect outer, TsRect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

TS_INLINE int64_t ts_rect_area(TsRect rect)
{
    return (int64_t)rect.width * rect.height;
}
