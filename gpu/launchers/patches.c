#include "gpu/launchers/patches.h"

size_t ts_patch_bytes(const TsStage *stage, int columns, int reach_x, int rows)
{
    return (size_t)ts_patch_pitch(columns + 2 * ts_patch_margin(reach_x)) * (size_t)rows *
           ts_patch_value_bytes(ts_working_channels(stage->load, stage->input_format));
}

int ts_band_rows(const TsStage *stage)
{
    return ts_patch_band(
        ts_patch_value_bytes(ts_working_channels(stage->load, stage->input_format)));
}

TsLaunch ts_launch_in_bands(TsGpuKernel kernel, const TsStage *stage, TsRect output, int patch_rows)
{
    int band = ts_band_rows(stage);
    return (TsLaunch){
        kernel,
        .grid = {ts_blocks_across(output, TS_WIDEST_PATCH), ts_ceil_div(output.height, band)},
        .block = {TS_WIDEST_PATCH / TS_RUN * band},
        .shared_bytes = ts_patch_bytes(stage, TS_WIDEST_PATCH, stage->reach_x, patch_rows),
    };
}
