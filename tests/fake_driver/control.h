/* What a test can make the fake driver do, and ask of it. It exports `fake_driver` and
 * `fake_kernels`. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name;
    void (*code)(const void *arguments);
    int most_threads, shared_bytes_asked, launches;
} FakeFunction;

enum { FAKE_MOST_KERNELS = 256 };

typedef struct {
    FakeFunction list[FAKE_MOST_KERNELS];
    int count;
} FakeKernels;

typedef struct {
    /* The `failing_use`th use from now of the call whose name starts with this gives `failure`. */
    const char *failing_call;
    int failing_use;
    int failure;
    bool sticky; /* then so does every call that needs the context, until that is released */

    bool stuck_for_good; /* and then every new context, as NVIDIA warns that it may */

    int version;        /* at first the oldest of the build's series; FAKE_DRIVER_OLD lowers it */
    bool data_centre;   /* like an H100, not a GTX 1060; or set FAKE_DRIVER_DATA_CENTRE */
    bool reads_fatbins; /* and refuses those that this version could not run on this card */
    bool slow;          /* work is not done until somebody waits for it */
    long long device_bytes_free;

    int uses;         /* of `failing_call` so far */
    int live_objects; /* contexts, modules, streams, events and blocks of memory */
    int misuses;      /* calls without a current context, and the like */
} FakeDriver;
