/* Convolution by NVIDIA's cuFFT, of RGB bytes. The plans and the kernel's spectrum are made in the
 * untimed first call. */
#include <cufft.h>

#include "bench/gpu_peers.h"
#include "bench/whole_kernel.h"

namespace
{

constexpr int channels = 3, threads = 256;

/* The next even size that cuFFT has its fastest code for. */
int smooth_size(int least)
{
    for (int size = least + least % 2;; size += 2) {
        int rest = size;
        for (int prime : {2, 3, 5, 7})
            while (rest % prime == 0)
                rest /= prime;
        if (rest == 1)
            return size;
    }
}

__global__ void to_planes(TsView input, float *planes, TsSize size)
{
    const int x = blockIdx.x * threads + threadIdx.x, y = blockIdx.y;
    const bool inside = x < input.rect.width && y < input.rect.height;
    for (int c = 0; x < size.width && c < channels; c++)
        planes[(size_t(c) * size.height + y) * size.width + x] =
            inside ? input.data[y * input.stride + x * channels + c] : 0;
}

__global__ void correlate(float2 *spectra, const float2 *kernel, size_t count)
{
    const size_t index = size_t(blockIdx.x) * threads + threadIdx.x;
    for (int c = 0; index < count && c < channels; c++) {
        const float2 a = spectra[c * count + index], b = kernel[index];
        spectra[c * count + index] = {a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y};
    }
}

__global__ void to_bytes(const float *planes, TsSize size, TsView output)
{
    const int x = blockIdx.x * threads + threadIdx.x, y = blockIdx.y;
    for (int c = 0; x < output.rect.width && c < channels; c++)
        output.data[y * output.stride + x * channels + c] =
            fminf(fmaxf(planes[(size_t(c) * size.height + y) * size.width + x] + 0.5f, 0), 255);
}

struct Transforms {
    TsSize size;
    size_t frequencies;
    float *planes;
    float2 *spectra, *kernel;
    cufftHandle forward, back;
    std::vector<TsStroke> strokes;

    bool serve(const TsSpread &spread) const
    {
        return strokes.size() == size_t(spread.stroke_count) &&
               !memcmp(strokes.data(), spread.strokes, strokes.size() * sizeof(TsStroke));
    }

    void release()
    {
        cufftDestroy(forward), cufftDestroy(back);
        cudaFree(planes), cudaFree(spectra), cudaFree(kernel);
    }

    bool prepare(const GpuRace *race)
    {
        const TsStage &stage = *race->stage;
        const cudaStream_t stream = cudaStream_t(race->stream);
        strokes.assign(stage.spread.strokes, stage.spread.strokes + stage.spread.stroke_count);
        size = {smooth_size(race->input.rect.width), smooth_size(race->input.rect.height)};
        frequencies = size_t(size.width / 2 + 1) * size.height;
        const size_t area = size_t(size.width) * size.height;
        const size_t row = (2 * stage.reach_x + 1) * sizeof(float);
        std::vector<float> weights = whole_kernel(stage);
        for (float &weight : weights)
            weight /= area;
        int sides[] = {size.height, size.width};
        return !cudaMalloc(&planes, channels * area * sizeof(float)) &&
               !cudaMalloc(&spectra, channels * frequencies * sizeof(float2)) &&
               !cudaMalloc(&kernel, frequencies * sizeof(float2)) &&
               !cufftPlanMany(&forward, 2, sides, 0, 1, 0, 0, 1, 0, CUFFT_R2C, channels) &&
               !cufftPlanMany(&back, 2, sides, 0, 1, 0, 0, 1, 0, CUFFT_C2R, channels) &&
               !cufftSetStream(forward, stream) && !cufftSetStream(back, stream) &&
               !cudaMemsetAsync(planes, 0, channels * area * sizeof(float), stream) &&
               !cudaMemcpy2DAsync(planes, size.width * sizeof(float), weights.data(), row, row,
                                  2 * stage.reach_y + 1, cudaMemcpyHostToDevice, stream) &&
               !cufftExecR2C(forward, planes, spectra) &&
               !cudaMemcpyAsync(kernel, spectra, frequencies * sizeof(float2),
                                cudaMemcpyDeviceToDevice, stream) &&
               !cudaStreamSynchronize(stream);
    }
};

} // namespace

extern "C" bool cufft_convolution(const GpuRace *race)
{
    static Transforms fft;
    if (!fft.serve(race->stage->spread)) {
        if (fft.planes)
            fft.release();
        if (!fft.prepare(race))
            return false;
    }
    const cudaStream_t stream = cudaStream_t(race->stream);
    const int across = ts_ceil_div(fft.size.width, threads);
    to_planes<<<dim3(across, fft.size.height), threads, 0, stream>>>(race->input, fft.planes,
                                                                     fft.size);
    const bool forward = !cufftExecR2C(fft.forward, fft.planes, fft.spectra);
    correlate<<<(fft.frequencies + threads - 1) / threads, threads, 0, stream>>>(
        fft.spectra, fft.kernel, fft.frequencies);
    const bool back = !cufftExecC2R(fft.back, fft.spectra, fft.planes);
    to_bytes<<<dim3(across, race->output.rect.height), threads, 0, stream>>>(fft.planes, fft.size,
                                                                             race->output);
    return forward && back;
}
