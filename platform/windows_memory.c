/* Windows hands a large block back to the system at once, and touching a new one can cost more than
 * filtering it. So blocks are kept for a moment, for the next pass or job. */
#include "platform/platform.h"

#include <malloc.h>
#include <windows.h>

enum { CACHE_LINE = 64, SMALLEST_KEPT = 1 << 16, KEPT_SECONDS = 2, TICKS_PER_SECOND = 10000000 };

/* Comes before the block's memory. */
typedef struct Block {
    _Alignas(CACHE_LINE) size_t bytes;
    struct Block *next;
} Block;

static TsLock lock = TS_UNLOCKED;
static Block *spares;
static PTP_TIMER timer;

static Block *unlink_block(Block **link)
{
    Block *block = *link;
    *link = block->next;
    return block;
}

/* The oldest first. */
static void free_spares(size_t bytes)
{
    for (size_t freed = 0; spares && freed < bytes;) {
        Block *block = unlink_block(&spares);
        freed += block->bytes;
        _aligned_free(block);
    }
}

/* If none fits, as much is freed as will be taken, so that spares never add to the peak. */
static Block *take_spare(size_t bytes)
{
    for (Block **link = &spares; *link; link = &(*link)->next)
        if ((*link)->bytes >= bytes && (*link)->bytes - bytes <= bytes / 8)
            return unlink_block(link);
    free_spares(bytes);
    return NULL;
}

void *ts_memory_take(size_t bytes)
{
    ts_lock(&lock);
    Block *block = bytes >= SMALLEST_KEPT ? take_spare(bytes) : NULL;
    ts_unlock(&lock);
    if (block)
        return block + 1;
    block = bytes < PTRDIFF_MAX ? _aligned_malloc(sizeof *block + bytes, CACHE_LINE) : NULL;
    if (block)
        block->bytes = bytes;
    return block ? block + 1 : NULL;
}

static void CALLBACK free_all_spares(PTP_CALLBACK_INSTANCE call, void *data, PTP_TIMER due)
{
    (void)call, (void)data, (void)due;
    ts_lock(&lock);
    free_spares(SIZE_MAX);
    ts_unlock(&lock);
}

static bool keep(Block *block)
{
    timer = timer ? timer : CreateThreadpoolTimer(free_all_spares, NULL, NULL);
    if (!timer)
        return false;
    Block **end = &spares;
    while (*end)
        end = &(*end)->next;
    *end = block;
    block->next = NULL;
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)KEPT_SECONDS * TICKS_PER_SECOND};
    SetThreadpoolTimer(timer, &(FILETIME){from_now.LowPart, from_now.HighPart}, 0, 0);
    return true;
}

void ts_memory_free(void *memory)
{
    Block *block = (Block *)memory - 1;
    ts_lock(&lock);
    bool is_kept = block->bytes >= SMALLEST_KEPT && keep(block);
    ts_unlock(&lock);
    if (!is_kept)
        _aligned_free(block);
}
