/* One worker's working memory: blocks that are taken for a tile and kept for the next. */
#pragma once

#include <stddef.h>

typedef struct {
    void *(*allocate)(void *owner, size_t bytes); /* 64-byte aligned or better; NULL on failure */
    void (*release)(void *block);
    void *owner;
    /* If not 0, a view's rows are padded out to multiples of this many columns, and one more such
     * group on each side, and the groups are aligned. */
    int column_group;
} TsAllocator;

extern const TsAllocator ts_heap;

typedef struct {
    const TsAllocator *allocator;
    void *memory;
    size_t bytes;
    int turn; /* its place among the blocks now taken, from 1; 0 if free */
} TsBlock;

enum { TS_ARENA_BLOCKS = 64 };

/* Starts as all zero but for `limit`. Belongs to one thread at a time. */
typedef struct {
    TsBlock blocks[TS_ARENA_BLOCKS];
    size_t held, limit;
    int taken;
} TsArena;

/* Frees blocks that are not taken, as far as the new limit requires. */
void ts_arena_set_limit(TsArena *arena, size_t limit);

/* Uninitialised memory, or NULL if the allocator or the limit refuses. */
void *ts_arena_take(TsArena *arena, const TsAllocator *allocator, size_t bytes);

/* Gives back what was taken since `arena->taken` had the value `mark`. */
void ts_arena_rewind(TsArena *arena, int mark);

/* Gives back one block, out of turn: the one whose taking made `arena->taken` equal `turn`. */
void ts_arena_give_back(TsArena *arena, int turn);

size_t ts_arena_bytes_taken(const TsArena *arena);

/* Frees the blocks that are not taken: those of one allocator, or of all if it is NULL. */
void ts_arena_trim(TsArena *arena, const TsAllocator *allocator);
