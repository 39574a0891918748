/* Canny's hysteresis as a union-find over the candidates alone, in three launches however long the
 * chains are. Node 0 stands for all edges, and cell (x, y) is node y width + x + 1. A parent is
 * always a lower node, so the candidates that reach an edge are those whose root is 0.
 *
 * A thread takes one aligned group of cells, as bit masks.
 */
#include "core/stages/canny.h"
#include "gpu/kernels/pixels.cuh"
#include "gpu/stages/canny/canny.h"

using Cells = Packed<uint8_t, TS_GPU_COLUMN_GROUP>;

/* Bit i is about the group's cell i: whether it has a grade, or its neighbour on that side has. */
struct Mask {
    unsigned west, own, east;

    __device__ unsigned any() const
    {
        return west | own | east;
    }
};

struct Group {
    const TsView &grid;
    int x, y;

    __device__ explicit Group(const TsLinkArguments &arguments) : grid(arguments.input)
    {
        const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
        x = index % arguments.groups_across * TS_GPU_COLUMN_GROUP;
        y = index / arguments.groups_across;
    }

    __device__ uint32_t node(int cell) const
    {
        return uint32_t(y) * grid.rect.width + x + cell + 1;
    }

    /* Of the row `dy` below this group's. Nothing outside the grid has a grade. */
    template <int Grade> __device__ Mask with_grade(int dy) const
    {
        if (y + dy < 0 || y + dy >= grid.rect.height)
            return {};
        const uint8_t *first = pixel_address<uint8_t, 1>(grid, x, y + dy);
        const Cells cells = Cells::load(first);
        unsigned bits = first[TS_GPU_COLUMN_GROUP] & Grade ? 1 : 0;
#pragma unroll
        for (int word = 3; word >= 0; word--) /* the product gathers a bit from each byte */
            bits = bits << 4 | (cells.words[word] / Grade & 0x01010101) * 0x01020408 >> 24;
        bits &= (1U << min(grid.rect.width - x, TS_GPU_COLUMN_GROUP + 1)) - 1;
        const unsigned before = x > 0 && first[-1] & Grade ? 1 : 0;
        return {bits << 1 | before, bits & ((1U << TS_GPU_COLUMN_GROUP) - 1), bits >> 1};
    }
};

template <typename Action> __device__ void for_each_bit(unsigned bits, Action action)
{
    for (; bits; bits &= bits - 1)
        action(__ffs(bits) - 1);
}

/* Halves the path as it goes. Races are harmless: whatever is read or written is an ancestor. */
__device__ inline uint32_t find_root(volatile uint32_t *parents, uint32_t node)
{
    for (uint32_t child = 0; node != 0;) {
        const uint32_t parent = parents[node];
        if (parent == node)
            break;
        if (child != 0)
            parents[child] = parent;
        child = node;
        node = parent;
    }
    return node;
}

__device__ inline void unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    for (;;) {
        a = find_root(parents, a);
        b = find_root(parents, b);
        const uint32_t high = max(a, b);
        if (a == b || atomicCAS(&parents[high], high, min(a, b)) == high)
            return;
    }
}

/* Hangs each candidate from one earlier neighbour, which makes most links without an atomic. */
TS_KERNEL(plant, TsLinkArguments, TS_CANNY_THREADS)
{
    const Group group(arguments);
    const Mask row = group.with_grade<TS_CANNY_CANDIDATE>(0);
    if (!row.own)
        return;
    const Mask above = group.with_grade<TS_CANNY_CANDIDATE>(-1);
    uint32_t parent = 0;
    for_each_bit(row.own, [&](int cell) {
        const uint32_t node = group.node(cell), north = node - group.grid.rect.width;
        const unsigned bit = 1U << cell;
        if (row.west & bit)
            parent = cell > 0 ? parent : node - 1;
        else
            parent = above.own & bit    ? north
                     : above.west & bit ? north - 1
                     : above.east & bit ? north + 1
                                        : node;
        arguments.parents[node] = parent;
    });
}

/* A block's nodes of one kind, of which no two are side by side in a group. */
struct Queue {
    unsigned count;
    uint32_t nodes[TS_CANNY_THREADS * TS_GPU_COLUMN_GROUP / 2];

    __device__ void add(const Group &group, unsigned cells)
    {
        unsigned place = cells ? atomicAdd(&count, unsigned(__popc(cells))) : 0;
        for_each_bit(cells, [&](int cell) { nodes[place++] = group.node(cell); });
    }
};

/* The links that are left: to edges, and to a north-east neighbour that nothing else has joined.
 * Each is a series of waits for memory, so they are queued and then dealt out one to a thread. */
TS_KERNEL(merge, TsLinkArguments, TS_CANNY_THREADS)
{
    __shared__ Queue to_edge, to_north_east;
    if (threadIdx.x == 0)
        to_edge.count = to_north_east.count = 0;
    __syncthreads();

    const Group group(arguments);
    const Mask row = group.with_grade<TS_CANNY_CANDIDATE>(0);
    const Mask above = group.with_grade<TS_CANNY_CANDIDATE>(-1);
    /* With all of a chain's cells climbing at once, its length halves at each step. Left to the
     * one link at its end, it would be walked cell by cell. */
    for_each_bit(row.own & ~(row.own << 1), [&](int first_of_run) {
        const uint32_t node = group.node(first_of_run), root = find_root(arguments.parents, node);
        if (root != node)
            arguments.parents[node] = root;
    });
    const unsigned joined = row.own & (group.with_grade<TS_CANNY_EDGE>(-1).any() |
                                       group.with_grade<TS_CANNY_EDGE>(0).any() |
                                       group.with_grade<TS_CANNY_EDGE>(1).any());
    to_edge.add(group, joined & ~(joined << 1));
    to_north_east.add(group, row.own & above.east & ~above.own & (row.west | above.west));
    __syncthreads();

    for (unsigned link = threadIdx.x; link < to_edge.count + to_north_east.count;
         link += blockDim.x) {
        const bool is_to_edge = link < to_edge.count;
        const uint32_t node =
            is_to_edge ? to_edge.nodes[link] : to_north_east.nodes[link - to_edge.count];
        unite(arguments.parents, node, is_to_edge ? 0 : node - group.grid.rect.width + 1);
    }
}

TS_KERNEL(promote, TsLinkArguments, TS_CANNY_THREADS)
{
    const Group group(arguments);
    if (group.y >= group.grid.rect.height)
        return;
    const unsigned candidates = group.with_grade<TS_CANNY_CANDIDATE>(0).own;
    unsigned promoted = 0;
    for_each_bit(candidates & ~(candidates << 1), [&](int first_of_run) {
        if (find_root(arguments.parents, group.node(first_of_run)) == 0)
            promoted |= 1U << first_of_run;
    });
    promoted = candidates & ~(candidates + promoted); /* a carry runs through each such run */

    Cells cells = Cells::load(pixel_address<uint8_t, 1>(group.grid, group.x, group.y));
#pragma unroll
    for (int word = 0; word < 4; word++) /* the product spreads four bits over the bytes */
        cells.words[word] ^= ((promoted >> 4 * word & 0xf) * 0x00204081 & 0x01010101) *
                             (TS_CANNY_CANDIDATE | TS_CANNY_EDGE);
    cells.store(pixel_address<uint8_t, 1>(arguments.output, group.x, group.y));
}
