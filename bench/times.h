/* Repeated timings, of which the benchmarks report the median and the quartiles. */
#pragma once

#include <stdlib.h>

static inline int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline void sort_times(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
}
