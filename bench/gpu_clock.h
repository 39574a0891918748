/* Times work on the device by CUDA events. The context must be current. */
#pragma once

#include <stdbool.h>

typedef struct {
    double milliseconds; /* the median */
    double spread;       /* between the quartiles, as a share of the median */
} GpuTime;

/* Calls queue(data, turn) with rising turns, often enough for a steady figure. False if it fails.
 */
bool gpu_time(void *stream, bool (*queue)(void *data, int turn), void *data, GpuTime *time);

/* Between these two, each of Tessera's launches runs alone and is timed. Returns the longest. */
void gpu_watch_launches(bool print_each);
double gpu_stop_watching(void);
