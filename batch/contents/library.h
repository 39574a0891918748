/* Libraries that come with GIMP, opened at first need. Their names differ between its versions and
 * packages, so one build could not link them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "batch/contents/losses.h"

/* Finds all the functions in the first of the files that has them; "" is this process. Both lists
 * end with NULL. */
bool ts_library_open(const char *const *files, const char *const *names, void **functions);

#define TS_LIBRARY_MEMBER(function) __typeof__(function) *(function);
#define TS_LIBRARY_NAME(function) #function,

/* Defines `library`, with a member for each function that EACH lists, and open_library(losses). */
#define TS_LIBRARY(library, EACH, ...)                                                             \
    static struct {                                                                                \
        EACH(TS_LIBRARY_MEMBER)                                                                    \
    }(library);                                                                                    \
    static bool open_##library(GString *losses)                                                    \
    {                                                                                              \
        static const char *const files[] = {__VA_ARGS__, NULL};                                    \
        static const char *const names[] = {EACH(TS_LIBRARY_NAME) NULL};                           \
        static bool is_open;                                                                       \
        is_open = is_open || ts_library_open(files, names, (void **)&(library));                   \
        if (!is_open)                                                                              \
            ts_lose(losses, "whatever only %s could tell of, as that is missing", #library);       \
        return is_open;                                                                            \
    }
