/* NVIDIA's NPP, in the forms that need no border handling wherever it has them. */
#include <nppi_filtering_functions.h>

#include "bench/gpu_peers.h"

namespace
{

NppStreamContext context_for(const GpuRace *race)
{
    static const cudaDeviceProp device = [] {
        cudaDeviceProp properties = {};
        cudaGetDeviceProperties(&properties, 0);
        return properties;
    }();
    return {cudaStream_t(race->stream),
            0,
            device.multiProcessorCount,
            device.maxThreadsPerMultiProcessor,
            device.maxThreadsPerBlock,
            device.sharedMemPerBlock,
            device.major,
            device.minor,
            cudaStreamNonBlocking};
}

/* Grows during the untimed first call. */
Npp8u *scratch(size_t bytes)
{
    static Npp8u *memory;
    static size_t held;
    if (bytes > held) {
        cudaFree(memory);
        held = cudaMalloc(&memory, bytes) == cudaSuccess ? bytes : 0;
    }
    return memory;
}

template <typename Sample> struct Call {
    const Sample *from;
    Sample *spare, *to;
    int from_step, spare_step, to_step;
    NppiSize size, mask;
    NppiPoint anchor;
    NppStreamContext context;

    explicit Call(const GpuRace *race)
        : from((Sample *)ts_view_at(&race->input, 0, 0)),
          spare((Sample *)ts_view_at(&race->spare, 0, 0)), to((Sample *)race->output.data),
          from_step(race->input.stride), spare_step(race->spare.stride),
          to_step(race->output.stride), size{race->output.rect.width, race->output.rect.height},
          mask{2 * race->stage->reach_x + 1, 2 * race->stage->reach_y + 1},
          anchor{race->stage->reach_x, race->stage->reach_y}, context(context_for(race))
    {
    }
};

template <typename Sample, typename Filter>
bool rows_then_columns(const GpuRace *race, Filter rows, Filter columns)
{
    const Call<Sample> call(race);
    const int reach = call.anchor.y;
    const NppiSize taller = {call.size.width, call.size.height + 2 * reach};
    return !rows((Sample *)ts_view_at(&race->input, 0, -reach), call.from_step,
                 (Sample *)ts_view_at(&race->spare, 0, -reach), call.spare_step, taller,
                 race->weights, call.mask.width, reach, call.context) &&
           !columns(call.spare, call.spare_step, call.to, call.to_step, call.size, race->weights,
                    call.mask.height, reach, call.context);
}

} // namespace

extern "C" bool npp_gauss_3x3(const GpuRace *race)
{
    auto with = [&](auto filter, auto call) {
        return !filter(call.from, call.from_step, call.to, call.to_step, call.size,
                       NPP_MASK_SIZE_3_X_3, call.context);
    };
    if (race->input.format.sample == TS_F32)
        return with(nppiFilterGauss_32f_C4R_Ctx, Call<Npp32f>(race));
    return with(race->input.format.channels == 1 ? nppiFilterGauss_8u_C1R_Ctx
                                                 : nppiFilterGauss_8u_C4R_Ctx,
                Call<Npp8u>(race));
}

/* Its weights differ from smooth5's and it writes 16 bits, so the results are not compared. */
extern "C" bool npp_sobel_5x5(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    return !nppiFilterSobelVert_8u16s_C1R_Ctx(call.from, call.from_step, (Npp16s *)call.spare,
                                              call.spare_step, call.size, NPP_MASK_SIZE_5_X_5,
                                              call.context);
}

extern "C" bool npp_row_column(const GpuRace *race)
{
    if (race->input.format.sample == TS_F32)
        return rows_then_columns<Npp32f>(race, nppiFilterRow_32f_C4R_Ctx,
                                         nppiFilterColumn_32f_C4R_Ctx);
    return rows_then_columns<Npp8u>(race, nppiFilterRow32f_8u_C4R_Ctx,
                                    nppiFilterColumn32f_8u_C4R_Ctx);
}

extern "C" bool npp_gauss(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    return !nppiFilterGaussAdvanced_8u_C4R_Ctx(call.from, call.from_step, call.to, call.to_step,
                                               call.size, call.mask.width, race->weights,
                                               call.context);
}

extern "C" bool npp_box_advanced(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    int bytes = 0;
    return !nppiFilterBoxBorderAdvancedGetDeviceBufferSize(call.size, 4, &bytes) &&
           !nppiFilterBoxBorderAdvanced_8u_C4R_Ctx(
               call.from, call.from_step, call.size, {0, 0}, call.to, call.to_step, call.size,
               call.mask, call.anchor, NPP_BORDER_REPLICATE, scratch(bytes), call.context);
}

extern "C" bool npp_median(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    Npp32u bytes = 0;
    return !nppiFilterMedianGetBufferSize_8u_C4R_Ctx(call.size, call.mask, &bytes, call.context) &&
           !nppiFilterMedian_8u_C4R_Ctx(call.from, call.from_step, call.to, call.to_step, call.size,
                                        call.mask, call.anchor, scratch(bytes), call.context);
}

extern "C" bool npp_bilateral(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    const float space = BILATERAL_SIGMA_SPACE, range = 255 * BILATERAL_SIGMA_RANGE;
    return !nppiFilterBilateralGaussBorder_8u_C3R_Ctx(
        call.from, call.from_step, call.size, {0, 0}, call.to, call.to_step, call.size,
        int(ceilf(3 * space)), 1, range * range, space * space, NPP_BORDER_REPLICATE, call.context);
}

/* NPP's 5 x 5 Gaussian is the customary one for sigma 1.4, and its cheapest way to smooth. */
extern "C" bool npp_canny(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    const double sobel_scale = 4 * 255;
    int bytes = 0;
    return !nppiFilterCannyBorderGetBufferSize(call.size, &bytes) &&
           !nppiFilterGauss_8u_C1R_Ctx(call.from, call.from_step, call.spare, call.spare_step,
                                       call.size, NPP_MASK_SIZE_5_X_5, call.context) &&
           !nppiFilterCannyBorder_8u_C1R_Ctx(call.spare, call.spare_step, call.size, {0, 0},
                                             call.to, call.to_step, call.size, NPP_FILTER_SOBEL,
                                             NPP_MASK_SIZE_3_X_3, Npp16s(CANNY_LOW * sobel_scale),
                                             Npp16s(CANNY_HIGH * sobel_scale), nppiNormL2,
                                             NPP_BORDER_REPLICATE, scratch(bytes), call.context);
}

extern "C" bool npp_filter(const GpuRace *race)
{
    const Call<Npp8u> call(race);
    return !nppiFilter32f_8u_C4R_Ctx(call.from, call.from_step, call.to, call.to_step, call.size,
                                     race->weights, call.mask, call.anchor, call.context);
}
