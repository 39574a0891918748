#include "gpu/device.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "gpu/gpu.h"
#include "gpu/modules.h"

enum { IDLE_SECONDS = 10, MOST_IDLE_STAGING = 8 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic TsGpuState state = TS_GPU_COLD;
static atomic_bool broken, broken_for_good;

char ts_device_name[TS_DEVICE_NAME_BYTES];

/* Under the lock. The limits change only while nobody has joined. */
static struct {
    CUdevice handle;
    CUcontext context;
    CUmodule modules[TS_MAX_MODULES];
    TsGpuLimits limits;
    TsError why_unusable;
    TsLane *idle_lanes;
    int busy_lanes;
    struct timespec last_use;
    bool janitor_awake;
} device;

/* An allocator can only say no. The next to join hears any cause but a lack of memory. */
static bool granted(CUresult result)
{
    if (result != CUDA_SUCCESS && result != CUDA_ERROR_OUT_OF_MEMORY) {
        pthread_mutex_lock(&lock);
        ts_driver_check(result, "taking memory", &device.why_unusable);
        broken = true;
        pthread_mutex_unlock(&lock);
    }
    return result == CUDA_SUCCESS;
}

static void *allocate_on_device(size_t bytes)
{
    CUdeviceptr block = 0;
    bool taken = granted(ts_driver.cuMemAlloc(&block, bytes));
    return taken ? (void *)block : NULL; /* NOLINT: never read here */
}

static void release_on_device(void *block)
{
    ts_driver.cuMemFree((CUdeviceptr)block);
}

static void *allocate_pinned(size_t bytes)
{
    void *block = NULL;
    return granted(ts_driver.cuMemHostAlloc(&block, bytes, 0)) ? block : NULL;
}

static void release_pinned(void *block)
{
    ts_driver.cuMemFreeHost(block);
}

const TsAllocator ts_device_memory = {allocate_on_device, release_on_device, TS_GPU_COLUMN_GROUP};
const TsAllocator ts_pinned_memory = {allocate_pinned, release_pinned};

static void pop_context(void)
{
    CUcontext popped;
    ts_driver.cuCtxPopCurrent(&popped);
}

/* Errors are sticky: at best a new context works again. Failures on the way out change nothing. */
static void drop_device(void)
{
    bool pushed = ts_driver.cuCtxPushCurrent(device.context) == CUDA_SUCCESS;
    for (TsLane *lane; (lane = device.idle_lanes); free(lane)) {
        device.idle_lanes = lane->next_idle;
        ts_arena_trim(&lane->arena, NULL);
        ts_driver.cuStreamDestroy(lane->stream);
    }
    for (int index = 0; index < TS_MAX_MODULES; index++) {
        if (device.modules[index])
            ts_driver.cuModuleUnload(device.modules[index]);
        device.modules[index] = NULL;
    }
    if (pushed)
        pop_context();
    ts_driver.cuDevicePrimaryCtxRelease(device.handle);
    state = broken_for_good ? TS_GPU_ABSENT : TS_GPU_COLD;
    broken = false;
}

static CUresult read_device(void)
{
    int shared_bytes = 0, major = 0, minor = 0;
    const struct {
        CUdevice_attribute name;
        int *value;
    } attributes[] = {
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &device.limits.multiprocessors},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, &shared_bytes},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &major},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &minor},
    };
    CUresult result = ts_driver.cuDeviceGet(&device.handle, 0);
    if (!result)
        result = ts_driver.cuDeviceGetName(ts_device_name, sizeof ts_device_name, device.handle);
    for (size_t index = 0; !result && index < sizeof attributes / sizeof *attributes; index++)
        result = ts_driver.cuDeviceGetAttribute(attributes[index].value, attributes[index].name,
                                                device.handle);
    device.limits.shared_bytes = (size_t)ts_max(shared_bytes, TS_PLAIN_SHARED_BYTES);
    /* The data-centre chips, from the A100 to the B200. */
    device.limits.strong_tensor_cores = major >= 8 && major <= 10 && minor == 0;
    return result;
}

/* The driver must not be shut down under one of our threads, nor called by one afterwards. */
static void stop_for_exit(void)
{
    pthread_mutex_lock(&lock);
    state = TS_GPU_ABSENT;
    ts_fail(&device.why_unusable, "the program is ending");
    pthread_mutex_unlock(&lock);
}

static void start(TsError *error)
{
    if (!ts_driver_open(error)) {
        state = TS_GPU_ABSENT;
        return;
    }
    CUresult result = ts_driver.cuInit(0);
    if (ts_driver_is_hopeless(result))
        state = TS_GPU_ABSENT;
    if (!result)
        result = read_device();
    if (!result)
        result = ts_driver.cuDevicePrimaryCtxRetain(&device.context, device.handle);
    if (ts_driver_check(result, "starting", error) == TS_OK) {
        state = TS_GPU_WARM;
        atexit(stop_for_exit); /* after the driver's own handlers, so as to run before them */
    }
}

bool ts_device_start(TsError *error)
{
    pthread_mutex_lock(&lock);
    if (state == TS_GPU_COLD)
        start(&device.why_unusable);
    bool started = state == TS_GPU_WARM;
    if (!started && error)
        *error = device.why_unusable;
    pthread_mutex_unlock(&lock);
    return started;
}

static bool spawn(void *(*work)(void *))
{
    pthread_t thread;
    return pthread_create(&thread, NULL, work, NULL) == 0 && pthread_detach(thread) == 0;
}

static void *start_unasked(void *nothing)
{
    ts_device_start(NULL);
    return nothing;
}

void ts_gpu_start_in_background(void)
{
    if (state == TS_GPU_COLD && atexit(stop_for_exit) == 0)
        spawn(start_unasked);
}

static void free_idle_memory(void)
{
    if (state != TS_GPU_WARM || ts_driver.cuCtxPushCurrent(device.context))
        return;
    for (TsLane *lane = device.idle_lanes; lane; lane = lane->next_idle) {
        ts_arena_trim(&lane->arena, &ts_device_memory);
        if (lane->arena.held > MOST_IDLE_STAGING)
            ts_arena_trim(&lane->arena, NULL);
    }
    pop_context();
}

/* Gives device memory back once the GPU has been idle for a while. */
static void *janitor(void *nothing)
{
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    pthread_mutex_lock(&lock);
    struct timespec due;
    do {
        due = device.last_use;
        due.tv_sec += IDLE_SECONDS;
    } while (pthread_cond_timedwait(&never, &lock, &due) != ETIMEDOUT ||
             due.tv_sec < device.last_use.tv_sec + IDLE_SECONDS);
    free_idle_memory();
    device.janitor_awake = false;
    pthread_mutex_unlock(&lock);
    return nothing;
}

static TsStatus take_lane(TsWorker *worker)
{
    TsLane *lane = device.idle_lanes;
    if (lane) {
        device.idle_lanes = lane->next_idle;
    } else {
        lane = calloc(1, sizeof *lane);
        CUresult result = lane ? ts_driver.cuStreamCreate(&lane->stream, CU_STREAM_NON_BLOCKING)
                               : CUDA_ERROR_OUT_OF_MEMORY;
        if (result) {
            free(lane);
            return ts_device_check(worker, result, "making a stream");
        }
    }
    worker->state = lane;
    worker->arena = &lane->arena;
    device.busy_lanes++;
    return TS_OK;
}

static TsStatus join(TsWorker *worker)
{
    if (state != TS_GPU_WARM || broken) {
        worker->error = device.why_unusable;
        return TS_FAILED;
    }
    TsStatus status =
        ts_device_check(worker, ts_driver.cuCtxPushCurrent(device.context), "resuming");
    if (status != TS_OK)
        return status;
    status = take_lane(worker);
    if (status != TS_OK)
        pop_context();
    return status;
}

/* Ends a worker's turn under the lock. */
static void settle(const TsWorker *worker)
{
    if (broken && worker->error.message[0])
        device.why_unusable = worker->error;
    if (broken && device.busy_lanes == 0 && state == TS_GPU_WARM)
        drop_device();
    pthread_mutex_unlock(&lock);
}

TsStatus ts_device_join(TsWorker *worker)
{
    pthread_mutex_lock(&lock);
    TsStatus status = join(worker);
    settle(worker);
    return status;
}

void ts_device_leave(TsWorker *worker)
{
    TsLane *lane = worker->state;
    pop_context();
    pthread_mutex_lock(&lock);
    lane->next_idle = device.idle_lanes;
    device.idle_lanes = lane;
    device.busy_lanes--;
    timespec_get(&device.last_use, TIME_UTC);
    if (!device.janitor_awake)
        device.janitor_awake = spawn(janitor);
    settle(worker);
}

TsStatus ts_device_check(TsWorker *worker, CUresult result, const char *doing)
{
    TsStatus status = ts_driver_check(result, doing, &worker->error);
    if (ts_driver_is_hopeless(result))
        broken_for_good = true;
    if (status == TS_FAILED)
        broken = true;
    return status;
}

TsStatus ts_device_function(TsWorker *worker, const char *module, const char *kernel,
                            CUfunction *function)
{
    int index = 0;
    while (ts_module_images[index].name && strcmp(ts_module_images[index].name, module) != 0)
        index++;

    pthread_mutex_lock(&lock);
    CUresult result = ts_module_images[index].name ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
    if (!result && !device.modules[index])
        result = ts_driver.cuModuleLoadData(&device.modules[index], ts_module_images[index].fatbin);
    if (!result)
        result = ts_driver.cuModuleGetFunction(function, device.modules[index], kernel);
    pthread_mutex_unlock(&lock);
    return ts_device_check(worker, result, "loading a kernel");
}

TsGpuState ts_gpu_state(void)
{
    return state;
}

TsGpuLimits ts_gpu_limits(void)
{
    return device.limits;
}
