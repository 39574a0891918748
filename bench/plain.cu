/* The baselines: a copy, and the kernels that one would write first, with a thread for each pixel.
 */
#include "bench/gpu_peers.h"

template <int Channels> __global__ void binomial(TsView input, TsView output)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= output.rect.width || y >= output.rect.height)
        return;
    for (int channel = 0; channel < Channels; channel++) {
        int sum = 8;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                sum += (2 - abs(dx)) * (2 - abs(dy)) *
                       input.data[(y + dy) * input.stride + (x + dx) * Channels + channel];
        output.data[y * output.stride + x * Channels + channel] = sum >> 4;
    }
}

__global__ void smooth5_x(TsView input, TsView output)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= output.rect.width || y >= output.rect.height)
        return;
    const int smooth[] = {1, 6, 12, 6, 1}, difference[] = {-1, -3, 0, 3, 1};
    int sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum +=
                smooth[dy + 2] * difference[dx + 2] * input.data[(y + dy) * input.stride + x + dx];
    output.data[y * output.stride + x] = min(max(128 * 208 + sum, 0) / 208, 255);
}

static bool launch(void (*kernel)(TsView, TsView), const GpuRace *race)
{
    const TsRect rect = race->output.rect;
    const dim3 block(32, 8),
        grid(ts_ceil_div(rect.width, block.x), ts_ceil_div(rect.height, block.y));
    kernel<<<grid, block, 0, cudaStream_t(race->stream)>>>(ts_view_crop(&race->input, rect),
                                                           race->output);
    return cudaGetLastError() == cudaSuccess;
}

extern "C" bool plain_binomial(const GpuRace *race)
{
    return launch(race->input.format.channels == 1 ? binomial<1> : binomial<4>, race);
}

extern "C" bool plain_smooth5(const GpuRace *race)
{
    return launch(smooth5_x, race);
}

/* As many bytes as the layer has, in one piece. */
extern "C" bool copy(const GpuRace *race)
{
    const size_t bytes = ts_view_row_bytes(&race->output) * race->output.rect.height;
    auto aligned = [](uint8_t *data) { return (void *)(uintptr_t(data) & -uintptr_t(256)); };
    return cudaMemcpyAsync(aligned(race->output.data), aligned(race->input.data), bytes,
                           cudaMemcpyDeviceToDevice, cudaStream_t(race->stream)) == cudaSuccess;
}
