/* Codes of depth, and union-find on their holes. The whole layer starts at (0, 0). */
#include "gpu/kernels/planes.cuh"
#include "gpu/stages/depth/depth.h"

__device__ inline uint16_t &code_at(const TsView &view, int x, int y)
{
    return *reinterpret_cast<uint16_t *>(ts_view_at(&view, x, y));
}

TS_KERNEL(depth_codes, TsStageArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 1);
    if (!is_inside(tile.output.rect, at))
        return;
    const float2 map = *reinterpret_cast<const float2 *>(ts_view_at(&tile.input, at.x, at.y));
    code_at(tile.output, at.x, at.y) = ts_depth_code(map.x, map.y);
}

/* A thread's pixel. */
struct Place {
    const TsView &codes;
    int2 at;
    int number;

    __device__ explicit Place(const TsHoleArguments &arguments)
        : codes(arguments.tile.input), at(place_in(codes.rect, 1)),
          number(is_inside(codes.rect, at) ? at.y * codes.rect.width + at.x : 0)
    {
    }

    /* Past the layer's edge there is neither a hole nor a depth. */
    __device__ int code(int right = 0, int down = 0) const
    {
        const int2 other = make_int2(at.x + right, at.y + down);
        return is_inside(codes.rect, other) ? code_at(codes, other.x, other.y) : -1;
    }

    __device__ bool is_hole(int right = 0, int down = 0) const
    {
        return code(right, down) == TS_HOLE;
    }
};

/* Halves the way for those who follow. Any earlier pixel of the hole will do as a link, so it does
 * not matter whose is written last. */
__device__ inline int root_of(volatile int *links, int number)
{
    for (int parent = links[number]; parent >= 0; parent = links[number]) {
        const int beyond = links[parent];
        if (beyond < 0)
            return parent;
        links[number] = beyond;
        number = beyond;
    }
    return number;
}

__device__ inline void join(int *links, int one, int other)
{
    do {
        one = root_of(links, one);
        other = root_of(links, other);
    } while (one != other &&
             atomicCAS(&links[max(one, other)], int(TS_NO_EDGE), min(one, other)) != TS_NO_EDGE);
}

/* Links each pixel to the start of its run within the warp. */
TS_KERNEL(holes_begin, TsHoleArguments, 256)
{
    const Place place(arguments);
    const unsigned solid_before =
        __ballot_sync(whole_warp, !place.is_hole()) & ((1u << threadIdx.x) - 1);
    const int back = int(threadIdx.x) - (32 - __clz(solid_before));
    if (place.is_hole())
        arguments.links[place.number] = back ? place.number - back : int(TS_NO_EDGE);
}

TS_KERNEL(holes_join, TsHoleArguments, 256)
{
    const Place place(arguments);
    if (!place.is_hole())
        return;
    if (threadIdx.x == 0 && place.is_hole(-1, 0))
        join(arguments.links, place.number, place.number - 1);
    if (place.is_hole(0, -1) && !(place.is_hole(-1, 0) && place.is_hole(-1, -1)))
        join(arguments.links, place.number, place.number - place.codes.rect.width);
}

TS_KERNEL(holes_measure, TsHoleArguments, 256)
{
    const Place place(arguments);
    if (!place.is_hole())
        return;
    const int around[] = {place.code(-1, 0), place.code(1, 0), place.code(0, -1), place.code(0, 1)};
    int least = TS_NO_EDGE;
#pragma unroll
    for (const int code : around)
        least = code > TS_HOLE ? min(least, code - TS_EDGE_BIAS) : least;
    if (least != TS_NO_EDGE)
        atomicMin(&arguments.links[root_of(arguments.links, place.number)], least);
}

TS_KERNEL(holes_fill, TsHoleArguments, 256)
{
    const Place place(arguments);
    int code = place.code();
    if (code == TS_HOLE) {
        const int least = arguments.links[root_of(arguments.links, place.number)];
        code = least == TS_NO_EDGE ? int(TS_FARTHEST) : least + TS_EDGE_BIAS;
    }
    if (code > TS_HOLE)
        code_at(arguments.tile.output, place.at.x, place.at.y) = uint16_t(code);
}
