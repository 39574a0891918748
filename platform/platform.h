/* What the engine needs of the operating system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
/* An SRWLOCK and a PTP_WORK, without windows.h and its macros. */
typedef struct {
    void *state;
} TsLock;
typedef void *TsThread;
#define TS_UNLOCKED {NULL}
#else
#include <pthread.h>
typedef pthread_mutex_t TsLock;
typedef pthread_t TsThread;
#define TS_UNLOCKED PTHREAD_MUTEX_INITIALIZER
#endif

void ts_lock(TsLock *lock);
void ts_unlock(TsLock *lock);

/* A thread that has started must be joined or detached. */
bool ts_thread_start(TsThread *thread, void *(*work)(void *data), void *data);
void ts_thread_join(TsThread thread);
void ts_thread_detach(TsThread thread);

/* Of the calling thread. */
uintptr_t ts_thread_id(void);

/* That this process may use. */
int ts_usable_cores(void);

/* For what must be stopped before other threads find the libraries shut down under them. */
bool ts_call_before_exit(void (*stop)(void));

/* Seconds since some fixed moment. */
double ts_now(void);
void ts_sleep(double seconds);

/* Aligned to a cache line at least; NULL on failure. */
void *ts_memory_take(size_t bytes);
void ts_memory_free(void *memory);

/* NVIDIA's library, or NULL. It is never closed: the driver keeps threads of its own. */
void *ts_driver_library(void);
void *ts_library_symbol(void *library, const char *name);
