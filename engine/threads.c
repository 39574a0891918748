#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "engine/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef struct {
    pthread_t thread;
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
        if (pthread_create(&share->thread, NULL, run_share, share) != 0)
            break;
    }
    for (int index = started; index < count; index++)
        work(index, count, data);
    while (started > 0)
        pthread_join(shares[--started].thread, NULL);
}

int ts_usable_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return ts_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}
