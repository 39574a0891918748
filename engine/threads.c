#include "engine/threads.h"

#include "platform/platform.h"

typedef struct {
    TsThread thread;
    void (*work)(int index, int count, void *data);
    int index, count;
    void *data;
} Share;

static void *run_share(void *data)
{
    Share *share = data;
    share->work(share->index, share->count, share->data);
    return NULL;
}

void ts_distribute(int most, void (*work)(int index, int count, void *data), void *data)
{
    Share shares[TS_MAX_THREADS];
    int count = ts_min(most, TS_MAX_THREADS), started = 0;
    for (; started < count - 1; started++) {
        Share *share = &shares[started];
        *share = (Share){.work = work, .index = started, .count = count, .data = data};
        if (!ts_thread_start(&share->thread, run_share, share))
            break;
    }
    for (int index = started; index < count; index++)
        work(index, count, data);
    while (started > 0)
        ts_thread_join(shares[--started].thread);
}
