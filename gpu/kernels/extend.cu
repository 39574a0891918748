#include "gpu/kernels/extend.h"

#include "gpu/kernels/planes.cuh"

/* `from` is null for zeros. */
template <typename Word> __device__ void copy_pixel(uint8_t *to, const uint8_t *from, int bytes)
{
    for (int word = 0; word < bytes / int(sizeof(Word)); word++)
        reinterpret_cast<Word *>(to)[word] = from ? reinterpret_cast<const Word *>(from)[word] : 0;
}

/* A thread takes a pixel. A wrapping grid may hold some outside its layer. */
TS_KERNEL(extend, TsExtendArguments, 256)
{
    const TsView &grid = arguments.grid;
    const int2 at = place_in(arguments.to.rect, 1);
    if (!is_inside(arguments.to.rect, at))
        return;
    const bool holds_x = has_column(grid.rect, at.x), holds_y = has_row(grid.rect, at.y);
    const int x = holds_x ? at.x : ts_border_map(arguments.border, at.x, arguments.size.width);
    const int y = holds_y ? at.y : ts_border_map(arguments.border, at.y, arguments.size.height);
    const bool shows = (holds_x || x >= 0) && (holds_y || y >= 0);
    const uint8_t *from = shows ? ts_view_at(&grid, x, y) : nullptr;
    uint8_t *to = ts_view_at(&arguments.to, at.x, at.y);
    if (const int bytes = ts_pixel_bytes(grid.format); bytes % 4 == 0)
        copy_pixel<uint32_t>(to, from, bytes);
    else
        copy_pixel<uint8_t>(to, from, bytes);
}
