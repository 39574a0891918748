/* NVIDIA's CV-CUDA. It has no forms without border handling. */
#include <cvcuda/OpAverageBlur.h>
#include <cvcuda/OpBilateralFilter.h>
#include <cvcuda/OpGaussian.h>
#include <cvcuda/OpMedianBlur.h>

#include "bench/gpu_peers.h"

namespace
{

constexpr int widest_window = 127;

/* The layer's part of a view. */
struct Tensor {
    NVCVTensorHandle handle = nullptr;

    Tensor(const TsView &view, TsRect layer)
    {
        const NVCVDataType types[] = {NVCV_DATA_TYPE_U8, NVCV_DATA_TYPE_U16, NVCV_DATA_TYPE_F32};
        const int pixel = ts_pixel_bytes(view.format), channels = view.format.channels;
        NVCVTensorData data = {types[view.format.sample],
                               NVCV_TENSOR_NHWC,
                               4,
                               {1, layer.height, layer.width, channels},
                               NVCV_TENSOR_BUFFER_STRIDED_CUDA};
        data.buffer.strided = {{view.stride * layer.height, view.stride, pixel, pixel / channels},
                               reinterpret_cast<NVCVByte *>(ts_view_at(&view, 0, 0))};
        nvcvTensorWrapDataConstruct(&data, nullptr, nullptr, &handle);
    }

    ~Tensor()
    {
        nvcvTensorDecRef(handle, nullptr);
    }
};

template <typename Create, typename... Limits>
NVCVOperatorHandle made_by(Create create, Limits... limits)
{
    NVCVOperatorHandle handle = nullptr;
    create(&handle, limits...);
    return handle;
}

template <typename Submit, typename... Settings>
bool queue(const GpuRace *race, Submit submit, NVCVOperatorHandle filter, Settings... settings)
{
    const Tensor from(race->input, race->output.rect), to(race->output, race->output.rect);
    return submit(filter, cudaStream_t(race->stream), from.handle, to.handle, settings...) ==
           NVCV_SUCCESS;
}

int window(const GpuRace *race)
{
    return 2 * race->stage->reach_x + 1;
}

} // namespace

extern "C" bool cvcuda_gaussian(const GpuRace *race)
{
    static const auto filter = made_by(cvcudaGaussianCreate, widest_window, widest_window, 0);
    /* The sigma that gives Tessera's two middle weights; for the binomial those are all. */
    const TsTaps &taps = race->stage->separable.x;
    const float fall = taps.weights[taps.radius] / taps.weights[taps.radius + 1];
    const double sigma = sqrt(0.5 / log(fall));
    return queue(race, cvcudaGaussianSubmit, filter, window(race), window(race), sigma, sigma,
                 NVCV_BORDER_REPLICATE);
}

extern "C" bool cvcuda_box(const GpuRace *race)
{
    static const auto filter = made_by(cvcudaAverageBlurCreate, widest_window, widest_window, 0);
    return queue(race, cvcudaAverageBlurSubmit, filter, window(race), window(race), -1, -1,
                 NVCV_BORDER_REPLICATE);
}

extern "C" bool cvcuda_median(const GpuRace *race)
{
    static const auto filter = made_by(cvcudaMedianBlurCreate, 0);
    return queue(race, cvcudaMedianBlurSubmit, filter, window(race), window(race));
}

/* Its window is a disc, and it adds up the colours' differences, so it does less. */
extern "C" bool cvcuda_bilateral(const GpuRace *race)
{
    static const auto filter = made_by(cvcudaBilateralFilterCreate);
    const float space = BILATERAL_SIGMA_SPACE, range = 255 * BILATERAL_SIGMA_RANGE;
    return queue(race, cvcudaBilateralFilterSubmit, filter, 2 * int(ceilf(3 * space)) + 1, range,
                 space, NVCV_BORDER_REPLICATE);
}
