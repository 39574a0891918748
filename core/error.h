/* Failures, as a status for the program and a sentence for the user. */
#pragma once

#include <stdbool.h>

typedef enum {
    TS_OK,
    TS_NO_MEMORY, /* smaller tiles may succeed */
    TS_FAILED,    /* this back end cannot finish the job */
    TS_CANCELLED,
} TsStatus;

/* Plain text, never markup or a format string. */
typedef struct {
    char message[256];
} TsError;

/* Sets the message, if `error` is not NULL, and returns false. */
bool ts_fail(TsError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
