#include "gpu/launch.h"

#include "gpu/device.h"

static CUstream stream_of(const TsWorker *worker)
{
    return ((const TsLane *)worker->state)->stream;
}

static unsigned extent(int count)
{
    return (unsigned)ts_max(count, 1);
}

TsStatus ts_gpu_launch(TsWorker *worker, TsLaunch launch, const void *arguments)
{
    CUfunction function = NULL;
    TsStatus status = ts_device_function(worker, launch.module, launch.kernel, &function);
    if (status != TS_OK)
        return status;

    CUresult result = CUDA_SUCCESS;
    /* Always the device's limit, because other threads launch the same kernel with other sizes. */
    if (launch.shared_bytes > TS_PLAIN_SHARED_BYTES)
        result =
            ts_driver.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                         (int)ts_gpu_limits().shared_bytes);
    void *parameters[] = {(void *)arguments};
    if (!result)
        result = ts_driver.cuLaunchKernel(
            function, extent(launch.grid[0]), extent(launch.grid[1]), extent(launch.grid[2]),
            extent(launch.block[0]), extent(launch.block[1]), extent(launch.block[2]),
            (unsigned)launch.shared_bytes, stream_of(worker), parameters, NULL);
    return ts_device_check(worker, result, "launching a kernel");
}

TsStatus ts_gpu_copy(TsWorker *worker, const TsView *host, const TsView *device,
                     TsDirection direction)
{
    CUdeviceptr on_device = (CUdeviceptr)ts_view_at(device, host->rect.x, host->rect.y);
    CUDA_MEMCPY2D copy = {.WidthInBytes = ts_view_row_bytes(host),
                          .Height = (size_t)host->rect.height};
    if (direction == TS_TO_DEVICE) {
        copy.srcMemoryType = CU_MEMORYTYPE_HOST;
        copy.srcHost = host->data;
        copy.srcPitch = (size_t)host->stride;
        copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = on_device;
        copy.dstPitch = (size_t)device->stride;
    } else {
        copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.srcDevice = on_device;
        copy.srcPitch = (size_t)device->stride;
        copy.dstMemoryType = CU_MEMORYTYPE_HOST;
        copy.dstHost = host->data;
        copy.dstPitch = (size_t)host->stride;
    }
    return ts_device_check(worker, ts_driver.cuMemcpy2DAsync(&copy, stream_of(worker)),
                           "copying pixels");
}

TsStatus ts_gpu_upload(TsWorker *worker, const void *table, size_t bytes, const void **copy)
{
    TsView host = {(uint8_t *)table, (ptrdiff_t)bytes, {0, 0, (int)bytes, 1}, {TS_U8, 1}};
    TsView device = host;
    *copy = device.data = ts_arena_take(worker->arena, &ts_device_memory, bytes);
    return device.data ? ts_gpu_copy(worker, &host, &device, TS_TO_DEVICE) : TS_NO_MEMORY;
}

TsStatus ts_gpu_clear(TsWorker *worker, void *memory, size_t bytes)
{
    CUresult result = ts_driver.cuMemsetD8Async((CUdeviceptr)memory, 0, bytes, stream_of(worker));
    return ts_device_check(worker, result, "clearing memory");
}

TsStatus ts_gpu_checkpoint(TsWorker *worker, double fraction)
{
    TsStatus status =
        ts_device_check(worker, ts_driver.cuStreamSynchronize(stream_of(worker)), "filtering");
    return status == TS_OK && !worker->keep_going(worker, fraction) ? TS_CANCELLED : status;
}
