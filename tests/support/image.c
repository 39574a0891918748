#include "tests/support/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/reference/picture.h"

/* As floats these bytes are -1.7e38 and -5e303, which no tolerance hides. */
enum { POISON = 0xfe, GUARD_BYTES = 64 };

Image image_new(TsRect rect, TsFormat format, int padding)
{
    Image image = {.view = {.rect = rect, .format = format}};
    size_t gap = (size_t)padding * (size_t)ts_sample_bytes(format.sample);
    size_t stride = ts_view_row_bytes(&image.view) + gap;
    image.bytes = stride * (size_t)rect.height + 2 * (size_t)GUARD_BYTES;
    image.block = memset(must_allocate(image.bytes, 1), POISON, image.bytes);
    image.view.data = image.block + GUARD_BYTES + gap;
    image.view.stride = (ptrdiff_t)stride;
    return image;
}

void image_free(Image *image)
{
    free(image->block);
    image->block = NULL;
}

static bool is_poison(const uint8_t *start, const uint8_t *end)
{
    while (start < end && *start == POISON)
        start++;
    return start == end;
}

bool image_guards_hold(const Image *image)
{
    const uint8_t *gap = image->block;
    for (int row = 0; row < image->view.rect.height; row++) {
        const uint8_t *pixels = image->view.data + row * image->view.stride;
        if (!is_poison(gap, pixels))
            return false;
        gap = pixels + ts_view_row_bytes(&image->view);
    }
    return is_poison(gap, image->block + image->bytes);
}

double sample_top(TsSample sample)
{
    return sample == TS_U8    ? UINT8_MAX
           : sample == TS_U16 ? UINT16_MAX
           : sample == TS_U32 ? UINT32_MAX
                              : 0;
}

double view_get(const TsView *view, int x, int y, int channel)
{
    const void *pixel = ts_view_at(view, x, y);
    switch (view->format.sample) {
    case TS_U8:
        return ((const uint8_t *)pixel)[channel] / (double)UINT8_MAX;
    case TS_U16:
        return ((const uint16_t *)pixel)[channel] / (double)UINT16_MAX;
    case TS_U32:
        return ((const uint32_t *)pixel)[channel] / (double)UINT32_MAX;
    case TS_F32:
        return ((const float *)pixel)[channel];
    default:
        return ((const double *)pixel)[channel];
    }
}

void view_set(const TsView *view, int x, int y, int channel, double value)
{
    void *pixel = ts_view_at(view, x, y);
    double code = floor(fmin(fmax(value, 0), 1) * sample_top(view->format.sample) + 0.5);
    switch (view->format.sample) {
    case TS_U8:
        ((uint8_t *)pixel)[channel] = (uint8_t)code;
        break;
    case TS_U16:
        ((uint16_t *)pixel)[channel] = (uint16_t)code;
        break;
    case TS_U32:
        ((uint32_t *)pixel)[channel] = (uint32_t)code;
        break;
    case TS_F32:
        ((float *)pixel)[channel] = (float)value;
        break;
    default:
        ((double *)pixel)[channel] = value;
    }
}

void view_copy(const TsView *to, const TsView *from, TsRect rect)
{
    size_t bytes = (size_t)rect.width * (size_t)ts_pixel_bytes(from->format);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memcpy(ts_view_at(to, rect.x, y), ts_view_at(from, rect.x, y), bytes);
}
