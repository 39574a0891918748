/* What a test can make the fake driver do, and ask of it. Found with dlsym as `fake_driver`. */
#pragma once

#include <stdbool.h>

typedef struct {
    /* The `failing_use`th use from now of the call whose name starts with this gives `failure`. */
    const char *failing_call;
    int failing_use;
    int failure;
    bool sticky; /* then so does every call that needs the context, until that is released */

    int version;
    int shared_bytes;
    long long device_bytes_free;

    int uses; /* of `failing_call` so far */
    int launches;
    int live_objects; /* contexts, modules, streams and blocks of memory */
    int misuses;      /* calls without a current context, and the like */
} FakeDriver;
