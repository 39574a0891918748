#include "gpu/kernels/store.cuh"
#include "gpu/stages/pyramid/scratch.cuh"

/* A thread takes a node. */
TS_KERNEL(find_tones, TsPyramidArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const TsRemap &remap = arguments.stage.remap;
    const int2 at = place_in(arguments.rect, 1);
    if (!is_inside(arguments.rect, at))
        return;

    const float4 summary = node_at(tile.input, at.x, at.y);
    const float change =
        remap.from_top
            ? 0
            : *reinterpret_cast<float *>(ts_view_at(&tile.others[TS_REMAP_CHANGE], at.x, at.y));
    const TsTones tones = ts_tones({summary.x, summary.y, summary.z, summary.w}, change, remap);
    scratch_at(arguments, at.x, at.y, 0) =
        make_float4(tones.mean, tones.inner, tones.outer, tones.change);
    scratch_at(arguments, at.x, at.y, 1) =
        make_float4(tones.mean_share, tones.inner_share, tones.outer_share, 0);
}

__device__ inline TsTones tones_at(const TsPyramidArguments &arguments, int x, int y)
{
    const float4 places = scratch_at(arguments, x, y, 0), shares = scratch_at(arguments, x, y, 1);
    return {places.x, places.y, places.z, places.w, shares.x, shares.y, shares.z};
}

__device__ inline float change_at(const TsPyramidArguments &arguments, int x, int y, float value)
{
    const TsResample &axes = arguments.stage.resample;
    const TsResampleTaps across = ts_resample_taps(axes.x, x), down = ts_resample_taps(axes.y, y);
    const float cutoff = arguments.stage.remap.cutoff, scale = 1 / cutoff;
    float sum = 0, total = 0;
#pragma unroll 1
    for (int row = 0; row < axes.y.tap_count; row++) {
        const float row_weight = tap_weight(down, row);
#pragma unroll
        for (int column = 0; column < 4; column++)
            if (column < axes.x.tap_count) {
                const TsTones tones = tones_at(arguments, across.first + column, down.first + row);
                const float weight = row_weight * tap_weight(across, column);
                const float detail = ts_detail_against(tones, (value - tones.mean) * scale);
                sum += weight * (tones.change + cutoff * detail);
                total += weight;
            }
    }
    return sum / total;
}

/* A thread takes a quad. Neighbours share their nodes through the cache. */
TS_KERNEL(remap, TsPyramidArguments, 256)
{
    const TsStage &stage = arguments.stage;
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 4);
    if (!quad_touches(tile.output, at.x, at.y))
        return;

    const float far = 2 * TS_LARGEST_SUMMARISED;
    Quad quad = load_quad(tile.others[TS_REMAP_FINE], stage.other_loads[TS_REMAP_FINE], at.x, at.y);
#pragma unroll
    for (int index = 0; index < 4; index++) {
        const float value = fmaxf(fminf(quad.pixel[index].x, far), -far);
        const float change = has_column(tile.output.rect, at.x + index)
                                 ? change_at(arguments, at.x + index, at.y, value)
                                 : 0;
        quad.pixel[index] = make_float4(change, change, change, 1);
    }
    store_quad(stage, tile, at.x, at.y, quad);
}
