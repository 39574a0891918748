#include "gpu/launch.h"

static CUstream stream_of(const TsWorker *worker)
{
    return ((const TsStream *)worker->state)->queue;
}

static unsigned extent(int count)
{
    return (unsigned)ts_max(count, 1);
}

TsStatus ts_gpu_launch(TsWorker *worker, TsLaunch launch, const void *arguments)
{
    CUfunction function = NULL;
    TsStatus status = ts_device_function(worker, launch.kernel, &function);
    if (status != TS_OK)
        return status;

    CUresult result = CUDA_SUCCESS;
    /* Always the device's limit, because other threads launch the same kernel with other sizes. */
    if (launch.shared_bytes > TS_PLAIN_SHARED_BYTES)
        result =
            ts_driver.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                         (int)ts_gpu_card(worker)->shared_bytes);
    void *parameters[] = {(void *)arguments};
    if (!result)
        result = ts_driver.cuLaunchKernel(
            function, extent(launch.grid[0]), extent(launch.grid[1]), extent(launch.grid[2]),
            extent(launch.block[0]), extent(launch.block[1]), extent(launch.block[2]),
            (unsigned)launch.shared_bytes, stream_of(worker), parameters, NULL);
    return ts_device_check(worker, result, "launching a kernel");
}

/* The driver reads the address that goes with each side's type. */
TsStatus ts_gpu_copy(TsWorker *worker, const TsView *to, const TsView *from, TsRect rect,
                     TsDirection direction)
{
    TsView source = ts_view_crop(from, rect), target = ts_view_crop(to, rect);
    CUDA_MEMCPY2D copy = {
        .srcMemoryType = direction == TS_TO_DEVICE ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
        .srcHost = source.data,
        .srcDevice = (CUdeviceptr)source.data,
        .srcPitch = (size_t)source.stride,
        .dstMemoryType = direction == TS_TO_HOST ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
        .dstHost = target.data,
        .dstDevice = (CUdeviceptr)target.data,
        .dstPitch = (size_t)target.stride,
        .WidthInBytes = ts_view_row_bytes(&source),
        .Height = (size_t)rect.height,
    };
    return ts_device_check(worker, ts_driver.cuMemcpy2DAsync(&copy, stream_of(worker)),
                           "copying pixels");
}

TsStatus ts_gpu_upload(TsWorker *worker, const void *table, size_t bytes, const void **copy)
{
    TsView host = {(uint8_t *)table, (ptrdiff_t)bytes, {0, 0, (int)bytes, 1}, {TS_U8, 1}};
    TsView device = host;
    *copy = device.data = ts_gpu_take(worker, bytes);
    return device.data ? ts_gpu_copy(worker, &device, &host, host.rect, TS_TO_DEVICE)
                       : TS_NO_MEMORY;
}

TsStatus ts_gpu_clear(TsWorker *worker, void *memory, size_t bytes)
{
    CUresult result = ts_driver.cuMemsetD8Async((CUdeviceptr)memory, 0, bytes, stream_of(worker));
    return ts_device_check(worker, result, "clearing memory");
}

/* The driver takes half a millisecond to wake a thread, which is much of a light tile's trip. So
 * a worker takes short naps at first. */
static CUresult sleep_until(CUevent event)
{
    enum { NAPS = 40 };
    const double nap_seconds = 20e-6;
    for (int nap = 0; nap < NAPS; nap++) {
        CUresult result = ts_driver.cuEventQuery(event);
        if (result != CUDA_ERROR_NOT_READY)
            return result;
        ts_sleep(nap_seconds);
    }
    return ts_driver.cuEventSynchronize(event);
}

TsStatus ts_gpu_wait(TsWorker *worker)
{
    const TsStream *stream = worker->state;
    CUresult result = ts_driver.cuEventRecord(stream->drained, stream->queue);
    if (!result)
        result = sleep_until(stream->drained);
    /* Whatever the driver calls it, work may still be running, and so the device must go. */
    return ts_device_check(worker, result == CUDA_ERROR_OUT_OF_MEMORY ? CUDA_ERROR_UNKNOWN : result,
                           "filtering");
}

TsStatus ts_gpu_checkpoint(TsWorker *worker, double fraction)
{
    TsStatus status = ts_gpu_wait(worker);
    return status == TS_OK && !worker->keep_going(worker, fraction) ? TS_CANCELLED : status;
}
