#include "filters/filters.h"

#include <string.h>

#define EACH_FILTER(X)                                                                             \
    X(gaussian)                                                                                    \
    X(binomial)                                                                                    \
    X(box)                                                                                         \
    X(median)                                                                                      \
    X(bilateral)                                                                                   \
    X(guided)                                                                                      \
    X(denoise)                                                                                     \
    X(lens)                                                                                        \
    X(depth_of_field)                                                                              \
    X(motion)                                                                                      \
    X(gradient)                                                                                    \
    X(laplacian)                                                                                   \
    X(canny)                                                                                       \
    X(ridges)                                                                                      \
    X(normal_map)                                                                                  \
    X(convolve)                                                                                    \
    X(sharpen)                                                                                     \
    X(clarity)                                                                                     \
    X(deblur)                                                                                      \
    X(high_pass)                                                                                   \
    X(split)

#define DECLARATION(name) extern const TsFilter ts_##name##_filter;
#define ADDRESS(name) &ts_##name##_filter,

EACH_FILTER(DECLARATION)

const TsFilter *const ts_filters[] = {EACH_FILTER(ADDRESS) NULL};

const TsFilter *ts_filter_find(const char *name)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        if (strcmp((*filter)->name, name) == 0)
            return *filter;
    return NULL;
}
