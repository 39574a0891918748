#include "core/arena.h"

#include "core/pixels.h"
#include "platform/platform.h"

enum { CACHE_LINE = 64 };

static void *allocate_on_heap(void *owner, size_t bytes)
{
    (void)owner;
    return ts_memory_take(bytes);
}

const TsAllocator ts_heap = {allocate_on_heap, ts_memory_free};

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
    void *memory = allocator->allocate(allocator->owner, bytes);
    if (!memory)
        return NULL;
    *block = (TsBlock){.allocator = allocator, .memory = memory, .bytes = bytes};
    arena->held += bytes;
    return block;
}

static void release(TsArena *arena, TsBlock *block)
{
    block->allocator->release(block->memory);
    arena->held -= block->bytes;
    *block = (TsBlock){0};
}

/* A device's memory is slow to get back, so no more is given up than is needed: the smallest block
 * first, as the likeliest to have been outgrown. */
static bool release_one(TsArena *arena)
{
    TsBlock *smallest = NULL;
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        if (block->memory && !block->turn && (!smallest || block->bytes < smallest->bytes))
            smallest = block;
    if (smallest)
        release(arena, smallest);
    return smallest != NULL;
}

void ts_arena_set_limit(TsArena *arena, size_t limit)
{
    arena->limit = limit;
    while (arena->held > limit && release_one(arena))
        continue;
}

size_t ts_arena_bytes_taken(const TsArena *arena)
{
    size_t bytes = 0;
    for (const TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        bytes += block->turn ? block->bytes : 0;
    return bytes;
}

void *ts_arena_take(TsArena *arena, const TsAllocator *allocator, size_t bytes)
{
    bytes = ts_round_up(bytes + !bytes, CACHE_LINE);
    TsBlock *block = best_fit(arena, allocator, bytes);
    /* The caller may ask for less next, so nothing is given up in vain. */
    if (!block && (bytes > arena->limit || ts_arena_bytes_taken(arena) > arena->limit - bytes))
        return NULL;
    while (!block && !(block = new_block(arena, allocator, bytes)))
        if (!release_one(arena))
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

void ts_arena_give_back(TsArena *arena, int turn)
{
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        if (block->turn == turn)
            block->turn = 0;
}

void ts_arena_trim(TsArena *arena, const TsAllocator *allocator)
{
    for (TsBlock *block = arena->blocks; block < arena->blocks + TS_ARENA_BLOCKS; block++)
        if (block->memory && !block->turn && (!allocator || block->allocator == allocator))
            release(arena, block);
}
