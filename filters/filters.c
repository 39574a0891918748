#include "filters/filters.h"

#include <string.h>

extern const TsFilter ts_gaussian, ts_binomial, ts_box, ts_median, ts_bilateral, ts_guided,
    ts_gradient;
extern const TsFilter ts_laplacian, ts_canny, ts_normal_map, ts_convolve, ts_sharpen;

const TsFilter *const ts_filters[] = {
    &ts_gaussian, &ts_binomial, &ts_box,       &ts_median, &ts_bilateral,
    &ts_guided,   &ts_gradient, &ts_laplacian, &ts_canny,  &ts_normal_map,
    &ts_convolve, &ts_sharpen,  &ts_split,     NULL,
};

const TsFilter *ts_filter_find(const char *name)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        if (strcmp((*filter)->name, name) == 0)
            return *filter;
    return NULL;
}
