#include "engine/image.h"

#include <string.h>

/* A part of the extended axis that is one part of the image. */
typedef struct {
    int start, length;
    int origin; /* the lowest index that it shows, or -1 for zero */
    int slope;  /* 1: in order; -1: reversed; 0: one pixel repeated */
} Stretch;

typedef struct {
    TsBorder border;
    int size;
    int held_start, held_end;
} Axis;

static bool holds(Axis axis, int start, int end)
{
    return start >= axis.held_start && end <= axis.held_end;
}

static Stretch next_stretch(Axis axis, int start, int end)
{
    if (holds(axis, start, end))
        return (Stretch){start, end - start, start, 1};
    int shown = ts_border_map(axis.border, start, axis.size);
    int period = ts_border_period(axis.border, axis.size);
    if (!period && (start < 0 || start >= axis.size))
        return (Stretch){start, (start < 0 ? ts_min(end, 0) : end) - start, shown, 0};
    if (period && (start - shown) % period != 0) {
        int length = ts_min(shown, end - start);
        return (Stretch){start, length, shown - length + 1, -1};
    }
    return (Stretch){start, ts_min(axis.size - shown, end - start), shown, 1};
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        uint8_t kept = a[index];
        a[index] = b[index];
        b[index] = kept;
    }
}

static void reverse(uint8_t *first, int count, ptrdiff_t step, size_t bytes)
{
    for (int low = 0, high = count - 1; low < high; low++, high--)
        swap_bytes(first + low * step, first + high * step, bytes);
}

/* Continues the view's top left `width` by `height` pixels periodically over all of it. */
static void repeat(const TsView *view, int width, int height)
{
    size_t row_bytes = ts_view_row_bytes(view);
    size_t pattern_bytes = (size_t)width * (size_t)ts_pixel_bytes(view->format);
    for (int y = 0; y < view->rect.height; y++) {
        uint8_t *row = view->data + y * view->stride;
        if (y >= height)
            memcpy(row, row - height * view->stride, row_bytes);
        else
            for (size_t done = pattern_bytes; done < row_bytes; done *= 2)
                memcpy(row + done, row, done < row_bytes - done ? done : row_bytes - done);
    }
}

static void copy_rect(const TsView *to, const TsView *from, TsRect rect)
{
    size_t row_bytes = (size_t)rect.width * (size_t)ts_pixel_bytes(to->format);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memcpy(ts_view_at(to, rect.x, y), ts_view_at(from, rect.x, y), row_bytes);
}

static void read_held(const TsImage *image, const TsView *view)
{
    if (image->pixels.memory.data)
        copy_rect(view, &image->pixels.memory, view->rect);
    else
        image->pixels.transfer(image->pixels.context, view);
}

static void read_block(const TsImage *image, const TsView *view, Stretch x, Stretch y)
{
    TsView block = ts_view_crop(view, (TsRect){x.start, y.start, x.length, y.length});
    TsView shown = block;
    shown.rect = (TsRect){x.origin, y.origin, x.slope ? x.length : 1, y.slope ? y.length : 1};
    int pixel_bytes = ts_pixel_bytes(view->format);

    if ((x.slope || x.origin >= 0) && (y.slope || y.origin >= 0)) {
        read_held(image, &shown);
    } else {
        shown.rect.width = shown.rect.height = 1;
        memset(shown.data, 0, (size_t)pixel_bytes);
    }
    for (int row = 0; x.slope < 0 && row < shown.rect.height; row++)
        reverse(shown.data + row * shown.stride, x.length, pixel_bytes, (size_t)pixel_bytes);
    if (y.slope < 0)
        reverse(shown.data, y.length, shown.stride, ts_view_row_bytes(&shown));
    repeat(&block, shown.rect.width, shown.rect.height);
}

/* A small image repeats many times under a wide filter, and is read for the first period only. */
static int distinct_length(Axis axis, int length)
{
    int period = ts_border_period(axis.border, axis.size);
    return period ? ts_min(period, length) : length;
}

void ts_image_read(const TsImage *image, TsBorder border, const TsView *view)
{
    TsRect held = image->held, rect = view->rect;
    Axis across = {border, image->layer.width, held.x, held.x + held.width};
    Axis down = {border, image->layer.height, held.y, held.y + held.height};
    int width = distinct_length(across, rect.width), height = distinct_length(down, rect.height);

    for (int y = rect.y; y < rect.y + height;) {
        Stretch rows = next_stretch(down, y, rect.y + height);
        for (int x = rect.x; x < rect.x + width;) {
            Stretch columns = next_stretch(across, x, rect.x + width);
            read_block(image, view, columns, rows);
            x += columns.length;
        }
        y += rows.length;
    }
    repeat(view, width, height);
}

void ts_image_write(const TsImage *image, const TsView *view)
{
    if (image->pixels.memory.data)
        copy_rect(&image->pixels.memory, view, view->rect);
    else
        image->pixels.transfer(image->pixels.context, view);
}

bool ts_image_borrow(const TsImage *image, TsView *view, size_t slack)
{
    const TsView *memory = &image->pixels.memory;
    if (!memory->data || memory->stride <= 0)
        return false;
    int spare_rows = (int)((slack + (size_t)memory->stride - 1) / (size_t)memory->stride);
    if (!ts_rect_contains(memory->rect, ts_rect_grow(view->rect, 0, spare_rows)))
        return false;
    *view = ts_view_crop(memory, view->rect);
    return true;
}

static void cover_axis(TsBorder border, bool periodic, int size, int *start, int *length)
{
    /* Across the seam of a wrapping grid, computing the far side in place beats holding it all. */
    if (border == TS_BORDER_WRAP && periodic && *length < size)
        return;
    int low = size - 1, high = 0;
    for (int index = *start; index < *start + *length; index++) {
        int shown = ts_border_map(border == TS_BORDER_ZERO ? TS_BORDER_CLAMP : border, index, size);
        low = ts_min(low, shown);
        high = ts_max(high, shown);
    }
    *start = low;
    *length = high - low + 1;
}

TsRect ts_image_cover(TsLayer layer, TsBorder border, TsRect wanted, bool periodic)
{
    cover_axis(border, periodic, layer.width, &wanted.x, &wanted.width);
    cover_axis(border, periodic, layer.height, &wanted.y, &wanted.height);
    return wanted;
}
