#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/kernels/arguments.h"

enum { IDLE_SECONDS = 10 };

/* A failure and its cause are noted together, since whoever joins next is refused with that. */
static TsStatus check_under_lock(TsDevice *device, CUresult result, const char *doing,
                                 TsError *error)
{
    TsStatus status = ts_driver_check(result, doing, error);
    if (status == TS_FAILED) {
        device->why_unusable = *error;
        device->broken = true;
        device->broken_for_good |= ts_driver_is_hopeless(result);
    }
    return status;
}

static TsStatus check(TsDevice *device, CUresult result, const char *doing, TsError *error)
{
    if (result == CUDA_SUCCESS)
        return TS_OK;
    ts_lock(&device->lock);
    TsStatus status = check_under_lock(device, result, doing, error);
    ts_unlock(&device->lock);
    return status;
}

/* An allocator can only say no. The next to join hears any cause but a lack of memory. */
static bool granted(TsDevice *device, CUresult result)
{
    return check(device, result, "taking memory", &(TsError){0}) == TS_OK;
}

/* Under the lock, with the context current. Staging stays: it is small, and slow to get back. */
static void free_idle_memory(TsDevice *device)
{
    for (TsStream **idle = device->idle_streams; idle < device->idle_streams + 2; idle++)
        for (TsStream *stream = *idle; stream; stream = stream->next_idle)
            ts_arena_trim(&stream->arena, NULL);
}

static void *allocate_on_device(void *owner, size_t bytes)
{
    TsDevice *device = owner;
    CUdeviceptr block = 0;
    CUresult result = ts_driver.cuMemAlloc(&block, bytes);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        ts_lock(&device->lock);
        free_idle_memory(device);
        ts_unlock(&device->lock);
        result = ts_driver.cuMemAlloc(&block, bytes);
    }
    return granted(device, result) ? (void *)block : NULL; /* NOLINT: never read here */
}

static void release_on_device(void *block)
{
    ts_driver.cuMemFree((CUdeviceptr)block);
}

static void *allocate_pinned(void *device, size_t bytes)
{
    void *block = NULL;
    return granted(device, ts_driver.cuMemHostAlloc(&block, bytes, 0)) ? block : NULL;
}

static void release_pinned(void *block)
{
    ts_driver.cuMemFreeHost(block);
}

static TsDevice *_Atomic all_devices;

void ts_device_init(TsDevice *device)
{
    *device = (TsDevice){
        .memory = {allocate_on_device, release_on_device, device, TS_GPU_COLUMN_GROUP},
        .pinned = {allocate_pinned, release_pinned, device},
        .lock = TS_UNLOCKED,
        .card = {.speed = ts_modest_speed},
    };
    while (!atomic_compare_exchange_weak(&all_devices, &device->next, device))
        continue;
}

/* The driver must not be shut down under one of our threads, nor called by one afterwards. */
static void stop_for_exit(void)
{
    for (TsDevice *device = all_devices; device; device = device->next) {
        ts_lock(&device->lock);
        device->readiness = TS_DEVICE_ABSENT;
        ts_fail(&device->why_unusable, "the program is ending");
        ts_unlock(&device->lock);
    }
}

static void pop_context(void)
{
    CUcontext popped;
    ts_driver.cuCtxPopCurrent(&popped);
}

static void free_stream(TsStream *stream)
{
    ts_arena_trim(&stream->arena, NULL);
    ts_arena_trim(&stream->staging, NULL);
    if (stream->drained)
        ts_driver.cuEventDestroy(stream->drained);
    if (stream->queue)
        ts_driver.cuStreamDestroy(stream->queue);
    free(stream);
}

/* Errors are sticky: at best a new context works again. Failures on the way out change nothing. */
static void drop(TsDevice *device)
{
    bool pushed = ts_driver.cuCtxPushCurrent(device->context) == CUDA_SUCCESS;
    for (TsStream **idle = device->idle_streams; idle < device->idle_streams + 2; idle++)
        for (TsStream *stream; (stream = *idle); free_stream(stream))
            *idle = stream->next_idle;
    for (int index = 0; index < TS_MODULE_COUNT; index++)
        if (device->modules[index])
            ts_driver.cuModuleUnload(device->modules[index]);
    memset((void *)device->modules, 0, sizeof device->modules);
    memset((void *)device->functions, 0, sizeof device->functions);
    if (pushed)
        pop_context();
    ts_driver.cuDevicePrimaryCtxRelease(device->card.handle);
    device->readiness = device->broken_for_good ? TS_DEVICE_ABSENT : TS_DEVICE_COLD;
    device->broken = false;
}

static void start(TsDevice *device)
{
    if (!ts_driver_open(&device->why_unusable)) {
        device->readiness = TS_DEVICE_ABSENT;
        return;
    }
    CUresult result = ts_driver.cuInit(0);
    if (ts_driver_is_hopeless(result))
        device->readiness = TS_DEVICE_ABSENT;
    if (!result)
        result = ts_card_read(&device->card);
    if (!result)
        result = ts_driver.cuDevicePrimaryCtxRetain(&device->context, device->card.handle);
    if (ts_driver_check(result, "starting", &device->why_unusable) == TS_OK) {
        device->readiness = TS_DEVICE_WARM;
        /* After the driver's own handlers, so as to run before them. */
        ts_call_before_exit(stop_for_exit);
    }
}

TsReadiness ts_device_readiness(const TsBackend *backend)
{
    return ((TsDevice *)backend->state)->readiness;
}

bool ts_device_start(const TsBackend *backend, TsError *error)
{
    TsDevice *device = backend->state;
    ts_lock(&device->lock);
    if (device->readiness == TS_DEVICE_COLD)
        start(device);
    bool started = device->readiness == TS_DEVICE_WARM;
    if (!started && error)
        *error = device->why_unusable;
    ts_unlock(&device->lock);
    return started;
}

static bool spawn(void *(*work)(void *), void *data)
{
    TsThread thread;
    bool started = ts_thread_start(&thread, work, data);
    if (started)
        ts_thread_detach(thread);
    return started;
}

static void *start_unasked(void *backend)
{
    ts_device_start(backend, NULL);
    return NULL;
}

void ts_device_start_in_background(const TsBackend *backend)
{
    if (ts_device_readiness(backend) == TS_DEVICE_COLD && ts_call_before_exit(stop_for_exit))
        spawn(start_unasked, (void *)backend);
}

/* A start holds the lock for a long time, which an estimate must not wait for. */
TsSpeed ts_device_speed(const TsBackend *backend)
{
    TsDevice *device = backend->state;
    if (device->readiness != TS_DEVICE_WARM)
        return ts_modest_speed;
    ts_lock(&device->lock);
    TsSpeed speed = device->card.speed;
    ts_unlock(&device->lock);
    return speed;
}

/* Gives device memory back once the GPU has been idle for a while. */
static void *janitor(void *data)
{
    TsDevice *device = data;
    ts_lock(&device->lock);
    for (double left; (left = device->last_use + IDLE_SECONDS - ts_now()) > 0;) {
        ts_unlock(&device->lock);
        ts_sleep(left);
        ts_lock(&device->lock);
    }
    if (device->readiness == TS_DEVICE_WARM && !ts_driver.cuCtxPushCurrent(device->context)) {
        free_idle_memory(device);
        pop_context();
    }
    device->janitor_awake = false;
    ts_unlock(&device->lock);
    return NULL;
}

static TsStatus add_stream(TsDevice *device, TsStream **idle, TsError *error)
{
    TsStream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return TS_NO_MEMORY;
    CUresult result = ts_driver.cuStreamCreate(&stream->queue, CU_STREAM_NON_BLOCKING);
    if (!result)
        result = ts_driver.cuEventCreate(&stream->drained,
                                         CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
    if (result)
        free_stream(stream);
    else
        *idle = stream;
    return check_under_lock(device, result, "making a stream", error);
}

static TsStatus join(TsDevice *device, TsWorker *worker)
{
    if (device->readiness != TS_DEVICE_WARM || device->broken) {
        worker->error = device->why_unusable;
        return TS_FAILED;
    }
    CUresult result = ts_driver.cuCtxPushCurrent(device->context);
    TsStatus status = check_under_lock(device, result, "resuming", &worker->error);
    if (status != TS_OK)
        return status;
    TsStream **idle = &device->idle_streams[worker->takes_much];
    status = *idle ? TS_OK : add_stream(device, idle, &worker->error);
    TsStream *stream = *idle;
    if (!stream) {
        pop_context();
        return status;
    }
    *idle = stream->next_idle;
    worker->state = stream;
    worker->arena = &stream->arena;
    worker->staging = &stream->staging;
    device->busy_streams++;
    return TS_OK;
}

/* Ends a worker's turn under the lock. */
static void settle(TsDevice *device)
{
    if (device->broken && device->busy_streams == 0 && device->readiness == TS_DEVICE_WARM)
        drop(device);
    ts_unlock(&device->lock);
}

TsStatus ts_device_join(TsWorker *worker)
{
    TsDevice *device = worker->backend->state;
    ts_lock(&device->lock);
    TsStatus status = join(device, worker);
    settle(device);
    return status;
}

void ts_device_leave(TsWorker *worker)
{
    TsDevice *device = worker->backend->state;
    TsStream *stream = worker->state;
    pop_context();
    ts_lock(&device->lock);
    stream->next_idle = device->idle_streams[worker->takes_much];
    device->idle_streams[worker->takes_much] = stream;
    device->busy_streams--;
    device->last_use = ts_now();
    if (!device->janitor_awake)
        device->janitor_awake = spawn(janitor, device);
    settle(device);
}

size_t ts_device_spare_bytes(TsWorker *worker)
{
    TsDevice *device = worker->backend->state;
    size_t spare = 0, total;
    if (!granted(device, ts_driver.cuMemGetInfo(&spare, &total)))
        return 0;
    ts_lock(&device->lock);
    for (TsStream **idle = device->idle_streams; idle < device->idle_streams + 2; idle++)
        for (const TsStream *stream = *idle; stream; stream = stream->next_idle)
            spare += stream->arena.held;
    ts_unlock(&device->lock);
    return spare + worker->arena->held;
}

TsStatus ts_device_check(TsWorker *worker, CUresult result, const char *doing)
{
    return check(worker->backend->state, result, doing, &worker->error);
}

#define PLACE(module, name) [KERNEL_##name] = {module, #name},

TsStatus ts_device_function(TsWorker *worker, TsGpuKernel kernel, CUfunction *function)
{
    static const struct {
        int module;
        const char *name;
    } places[TS_KERNEL_END] = {[TS_NO_KERNEL] = {0, ""}, TS_EACH_KERNEL(PLACE)};
    TsDevice *device = worker->backend->state;
    CUmodule *module = &device->modules[places[kernel].module];
    CUresult result = CUDA_SUCCESS;

    ts_lock(&device->lock);
    *function = device->functions[kernel];
    if (!*module)
        result = ts_driver.cuModuleLoadData(module, ts_fatbins[places[kernel].module]);
    if (!result && !*function)
        result = ts_driver.cuModuleGetFunction(function, *module, places[kernel].name);
    if (!result)
        device->functions[kernel] = *function;
    ts_unlock(&device->lock);
    return ts_device_check(worker, result, "loading a kernel");
}
