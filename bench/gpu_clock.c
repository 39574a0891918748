#include "bench/gpu_clock.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

#include "bench/times.h"
#include "gpu/driver.h"

enum { SAMPLES = 9, MOST_IN_A_BATCH = 24 };

/* Batches hide the gaps between short launches; one sample must do for the very slow. */
static const double batch_milliseconds = 3, slow_milliseconds = 100;

/* Calls that the product itself has no use for. */
#define DRIVER(call)                                                                               \
    (((union {                                                                                     \
         void *found;                                                                              \
         __typeof__(call) *function;                                                               \
     }){driver_symbol(#call)})                                                                     \
         .function)

static void *driver_symbol(const char *name)
{
    static void *library;
    library = library ? library : dlopen("libcuda.so.1", RTLD_NOW);
    return dlsym(library, name);
}

static CUevent mark(CUstream stream)
{
    CUevent event = NULL;
    ts_driver.cuEventCreate(&event, 0);
    ts_driver.cuEventRecord(event, stream);
    return event;
}

/* NaN if the work failed. */
static double milliseconds_since(CUevent start, CUstream stream)
{
    CUevent end = mark(stream);
    float milliseconds = NAN;
    if (ts_driver.cuEventSynchronize(end) == CUDA_SUCCESS)
        DRIVER(cuEventElapsedTime_v2)(&milliseconds, start, end);
    ts_driver.cuEventDestroy(start);
    ts_driver.cuEventDestroy(end);
    return milliseconds;
}

static double time_batch(void *stream, bool (*queue)(void *, int), void *data, int batch)
{
    static int turn;
    CUevent start = mark(stream);
    bool queued = true;
    for (int index = 0; queued && index < batch; index++)
        queued = queue(data, turn++);
    double milliseconds = milliseconds_since(start, stream);
    return queued ? milliseconds / batch : NAN;
}

bool gpu_time(void *stream, bool (*queue)(void *data, int turn), void *data, GpuTime *time)
{
    double first = time_batch(stream, queue, data, 1); /* loads code and takes memory */
    double once = first < 10 * slow_milliseconds ? time_batch(stream, queue, data, 1) : first;
    *time = (GpuTime){once, 0};
    if (!(once < slow_milliseconds))
        return !isnan(once);

    double samples[SAMPLES];
    for (int index = 0; index < SAMPLES; index++)
        samples[index] = time_batch(stream, queue, data,
                                    (int)fmin(ceil(batch_milliseconds / once), MOST_IN_A_BATCH));
    sort_times(samples, SAMPLES);
    time->milliseconds = samples[SAMPLES / 2];
    time->spread = (samples[SAMPLES * 3 / 4] - samples[SAMPLES / 4]) / time->milliseconds;
    return !isnan(time->milliseconds);
}

static __typeof__(cuLaunchKernel) *real_launch;
static double longest_launch;
static bool printing;

static CUresult watched_launch(CUfunction function, unsigned grid_x, unsigned grid_y,
                               unsigned grid_z, unsigned block_x, unsigned block_y,
                               unsigned block_z, unsigned shared_bytes, CUstream stream,
                               void **parameters, void **extra)
{
    CUevent start = mark(stream);
    CUresult result = real_launch(function, grid_x, grid_y, grid_z, block_x, block_y, block_z,
                                  shared_bytes, stream, parameters, extra);
    double milliseconds = milliseconds_since(start, stream);
    longest_launch = fmax(longest_launch, milliseconds);
    const char *name = NULL;
    if (printing && DRIVER(cuFuncGetName)(&name, function) == CUDA_SUCCESS)
        printf("    %-28s %8.3f ms, %u blocks of %u\n", name, milliseconds,
               grid_x * grid_y * grid_z, block_x * block_y * block_z);
    return result;
}

void gpu_watch_launches(bool print_each)
{
    printing = print_each;
    longest_launch = 0;
    real_launch = ts_driver.cuLaunchKernel;
    ts_driver.cuLaunchKernel = watched_launch;
}

double gpu_stop_watching(void)
{
    ts_driver.cuLaunchKernel = real_launch;
    return longest_launch;
}
