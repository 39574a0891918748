#include "core/arena.h"

#include <stdlib.h>

#include "core/pixels.h"

enum { CACHE_LINE = 64 };

static void *allocate_on_heap(size_t bytes)
{
    return aligned_alloc(CACHE_LINE, ts_round_up(bytes, CACHE_LINE));
}

const TsAllocator ts_heap = {allocate_on_heap, free};

static TsBlock *best_fit(TsArena *arena, const TsAllocator *allocator, size_t bytes)
{
    TsBlock *best = NULL;
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++) {
        bool fits = !block->turn && block->allocator == allocator && block->bytes >= bytes;
        if (fits && (!best || block->bytes < best->bytes))
            best = block;
    }
    return best;
}

static TsBlock *empty_block(TsArena *arena)
{
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        if (!block->memory)
            return block;
    return NULL;
}

static TsBlock *new_block(TsArena *arena, const TsAllocator *allocator, size_t bytes)
{
    TsBlock *block = empty_block(arena);
    if (!block || bytes > arena->limit || arena->held > arena->limit - bytes)
        return NULL;
    void *memory = allocator->allocate(bytes);
    if (!memory)
        return NULL;
    *block = (TsBlock){.allocator = allocator, .memory = memory, .bytes = bytes};
    arena->held += bytes;
    return block;
}

void *ts_arena_take(TsArena *arena, const TsAllocator *allocator, size_t bytes)
{
    bytes = ts_round_up(bytes + !bytes, CACHE_LINE);
    TsBlock *block = best_fit(arena, allocator, bytes);
    if (!block)
        block = new_block(arena, allocator, bytes);
    if (!block) {
        ts_arena_trim(arena, NULL);
        block = new_block(arena, allocator, bytes);
    }
    if (!block)
        return NULL;
    block->turn = ++arena->taken;
    return block->memory;
}

void ts_arena_rewind(TsArena *arena, int mark)
{
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        if (block->turn > mark)
            block->turn = 0;
    arena->taken = mark;
}

void ts_arena_trim(TsArena *arena, const TsAllocator *allocator)
{
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++) {
        if (block->memory && !block->turn && (!allocator || block->allocator == allocator)) {
            block->allocator->release(block->memory);
            arena->held -= block->bytes;
            *block = (TsBlock){0};
        }
    }
}
