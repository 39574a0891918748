/* A CUDA driver for machines without a GPU. It runs the real kernels, compiled for the CPU, in
 * memory that is poisoned and fenced, and it fails on demand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(default)
#include <cuda.h>

#include "tests/fake_driver/control.h"
FakeDriver fake_driver = {.version = CUDA_VERSION / 1000 * 1000, .device_bytes_free = 8LL << 30};
FakeKernels fake_kernels;
#pragma GCC visibility pop

#include "platform/platform.h"
#include "tests/fake_driver/fatbin.h"
#include "tests/fake_driver/fibers.h"
#include "tests/fake_driver/system.h"

enum {
    PAGE = FAKE_PAGE,
    ALIGNMENT = 64,
    POISON = 0xff,
    MOST_GRID_Y = 65535,
    PLAIN_SHARED_BYTES = 48 << 10
};

static TsLock lock = TS_UNLOCKED, launch_lock = TS_UNLOCKED;
static _Thread_local int contexts_pushed;
static CUresult stuck;
static char handle; /* every opaque handle points here */

typedef enum { FREE_STANDING, IN_CONTEXT, CLEANING_UP } Kind;

/* Every call starts here. If it is to succeed, the count of live objects changes by `objects`. */
static CUresult enter(const char *call, Kind kind, int objects)
{
    ts_lock(&lock);
    CUresult result = kind == FREE_STANDING ? CUDA_SUCCESS : stuck;
    const char *failing = fake_driver.failing_call;
    if (failing && strncmp(call, failing, strlen(failing)) == 0 &&
        ++fake_driver.uses == fake_driver.failing_use) {
        result = (CUresult)fake_driver.failure;
        stuck = fake_driver.sticky && kind != FREE_STANDING ? result : stuck;
    }
    if (kind == IN_CONTEXT && contexts_pushed == 0) {
        fake_driver.misuses++;
        result = CUDA_ERROR_INVALID_CONTEXT;
    }
    if (result == CUDA_SUCCESS || kind == CLEANING_UP)
        fake_driver.live_objects += objects;
    ts_unlock(&lock);
    return result;
}

/* Ends against a page that faults. The size is kept a page before the start's own. */
static void *allocate_fenced(size_t bytes)
{
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    size_t span = (bytes + PAGE - 1) / PAGE * PAGE + (size_t)2 * PAGE;
    char *base = fake_map_fenced(span);
    if (!base)
        abort();
    memset(base, POISON, span - PAGE);
    memcpy(base, &span, sizeof span);
    return base + span - PAGE - bytes;
}

static char *fence_base(void *block)
{
    return (char *)block - (uintptr_t)block % PAGE - PAGE;
}

static size_t fence_span(void *block)
{
    return *(size_t *)fence_base(block);
}

static void release_fenced(void *block)
{
    fake_unmap(fence_base(block), fence_span(block));
}

static void *pointer(CUdeviceptr address)
{
    return (void *)address; /* NOLINT: device memory is host memory here */
}

static bool take_device_bytes(long long bytes)
{
    ts_lock(&lock);
    bool available = bytes <= fake_driver.device_bytes_free;
    fake_driver.device_bytes_free -= available ? bytes : 0;
    ts_unlock(&lock);
    return available;
}

static int architecture(void)
{
    return fake_driver.data_centre ? 90 : 61;
}

static int most_shared_bytes(void)
{
    return fake_driver.data_centre ? 227 << 10 : PLAIN_SHARED_BYTES;
}

void fake_announce_kernel(const char *name, FakeKernel *code, int most_threads)
{
    fake_kernels.list[fake_kernels.count++] = (FakeFunction){name, code, most_threads};
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-unused-parameters) */

CUresult cuInit(unsigned flags)
{
    fake_driver.data_centre |= getenv("FAKE_DRIVER_DATA_CENTRE") != NULL;
    return enter(__func__, FREE_STANDING, 0);
}

CUresult cuDriverGetVersion(int *version)
{
    *version = fake_driver.version - (getenv("FAKE_DRIVER_OLD") ? 1000 : 0);
    return enter(__func__, FREE_STANDING, 0);
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    *text = error == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : "a fault of the fake driver";
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    *device = ordinal;
    return enter(__func__, FREE_STANDING, 0);
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    snprintf(name, (size_t)size, "Emulated GPU");
    return enter(__func__, FREE_STANDING, 0);
}

/* An H100 or a GTX 1060, but for the multiprocessors: with so few, small tests fill them. */
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    bool large = fake_driver.data_centre;
    const int values[CU_DEVICE_ATTRIBUTE_MAX] = {
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR] = architecture() / 10,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR] = architecture() % 10,
        [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = 2,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN] = most_shared_bytes(),
        [CU_DEVICE_ATTRIBUTE_CLOCK_RATE] = large ? 1980000 : 1708000,
        [CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE] = large ? 2619000 : 4004000,
        [CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH] = large ? 5120 : 192,
    };
    *value = values[attribute];
    return enter(__func__, FREE_STANDING, 0);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    *context = (CUcontext)&handle;
    return stuck ? stuck : enter(__func__, FREE_STANDING, 1);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    CUresult result = enter(__func__, CLEANING_UP, -1);
    if (!fake_driver.stuck_for_good)
        stuck = CUDA_SUCCESS;
    return result;
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    CUresult result = enter(__func__, FREE_STANDING, 0);
    contexts_pushed += result == CUDA_SUCCESS;
    return result;
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    CUresult result = enter(__func__, IN_CONTEXT, 0);
    contexts_pushed--;
    return result;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    if (fake_driver.reads_fatbins && !fatbin_has_code(image, architecture(), fake_driver.version))
        return CUDA_ERROR_NO_BINARY_FOR_GPU;
    CUresult result = enter(__func__, IN_CONTEXT, 1);
    if (result == CUDA_SUCCESS)
        *module = (CUmodule)&handle;
    return result;
}

CUresult cuModuleUnload(CUmodule module)
{
    return enter(__func__, CLEANING_UP, -1);
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    for (int index = 0; index < fake_kernels.count; index++) {
        *function = (CUfunction)&fake_kernels.list[index];
        if (strcmp(fake_kernels.list[index].name, name) == 0)
            return enter(__func__, IN_CONTEXT, 0);
    }
    return CUDA_ERROR_NOT_FOUND;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    ((FakeFunction *)function)->shared_bytes_asked = value;
    return value <= most_shared_bytes() ? enter(__func__, IN_CONTEXT, 0) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags)
{
    CUresult result = enter(__func__, IN_CONTEXT, 1);
    if (result == CUDA_SUCCESS)
        *stream = (CUstream)&handle;
    return result;
}

CUresult cuStreamDestroy(CUstream stream)
{
    return enter(__func__, CLEANING_UP, -1);
}

/* Waiting for any other kind of event would keep a core busy. */
CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    CUresult result =
        flags & CU_EVENT_BLOCKING_SYNC ? enter(__func__, IN_CONTEXT, 1) : CUDA_ERROR_INVALID_VALUE;
    if (result == CUDA_SUCCESS)
        *event = (CUevent)&handle;
    return result;
}

CUresult cuEventDestroy(CUevent event)
{
    return enter(__func__, CLEANING_UP, -1);
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    return enter(__func__, IN_CONTEXT, 0);
}

CUresult cuEventQuery(CUevent event)
{
    CUresult result = enter(__func__, IN_CONTEXT, 0);
    return result == CUDA_SUCCESS && fake_driver.slow ? CUDA_ERROR_NOT_READY : result;
}

CUresult cuEventSynchronize(CUevent event)
{
    return enter(__func__, IN_CONTEXT, 0);
}

CUresult cuMemGetInfo(size_t *spare, size_t *total)
{
    ts_lock(&lock);
    *spare = *total = (size_t)fake_driver.device_bytes_free;
    ts_unlock(&lock);
    return enter(__func__, IN_CONTEXT, 0);
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes)
{
    void *block = allocate_fenced(bytes);
    long long span = (long long)fence_span(block);
    bool available = take_device_bytes(span);
    CUresult result = available ? enter(__func__, IN_CONTEXT, 1) : CUDA_ERROR_OUT_OF_MEMORY;
    if (available && result != CUDA_SUCCESS)
        take_device_bytes(-span);
    if (result == CUDA_SUCCESS)
        *address = (CUdeviceptr)block;
    else
        release_fenced(block);
    return result;
}

CUresult cuMemFree(CUdeviceptr address)
{
    take_device_bytes(-(long long)fence_span(pointer(address)));
    release_fenced(pointer(address));
    return enter(__func__, CLEANING_UP, -1);
}

CUresult cuMemHostAlloc(void **block, size_t bytes, unsigned flags)
{
    CUresult result = enter(__func__, IN_CONTEXT, 1);
    if (result == CUDA_SUCCESS)
        *block = allocate_fenced(bytes);
    return result;
}

CUresult cuMemFreeHost(void *block)
{
    release_fenced(block);
    return enter(__func__, CLEANING_UP, -1);
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    if (copy->srcPitch < copy->WidthInBytes || copy->dstPitch < copy->WidthInBytes)
        return CUDA_ERROR_INVALID_VALUE;
    const char *from =
        copy->srcMemoryType == CU_MEMORYTYPE_HOST ? copy->srcHost : pointer(copy->srcDevice);
    char *to = copy->dstMemoryType == CU_MEMORYTYPE_HOST ? copy->dstHost : pointer(copy->dstDevice);
    CUresult result = enter(__func__, IN_CONTEXT, 0);
    for (size_t row = 0; result == CUDA_SUCCESS && row < copy->Height; row++)
        memcpy(to + row * copy->dstPitch, from + row * copy->srcPitch, copy->WidthInBytes);
    return result;
}

CUresult cuMemsetD8Async(CUdeviceptr address, unsigned char value, size_t bytes, CUstream stream)
{
    memset(pointer(address), value, bytes);
    return enter(__func__, IN_CONTEXT, 0);
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void **parameters, void **extra)
{
    FakeFunction *kernel = (FakeFunction *)function;
    if (grid_y > MOST_GRID_Y || grid_z > MOST_GRID_Y ||
        (shared_bytes > PLAIN_SHARED_BYTES && (int)shared_bytes > kernel->shared_bytes_asked) ||
        (int)(block_x * block_y * block_z) > kernel->most_threads)
        return CUDA_ERROR_INVALID_VALUE;
    CUresult result = enter(__func__, IN_CONTEXT, 0);
    if (result != CUDA_SUCCESS)
        return result;

    void *shared = allocate_fenced(shared_bytes);
    ts_lock(&launch_lock);
    kernel->launches++;
    fake_run_grid(kernel->code, parameters[0], (FakeIndex){grid_x, grid_y, grid_z},
                  (FakeIndex){block_x, block_y, block_z}, shared);
    ts_unlock(&launch_lock);
    release_fenced(shared);
    return CUDA_SUCCESS;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-unused-parameters) */
