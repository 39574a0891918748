/* An axis at a time. Each kernel reads its taps twice: for their mean, then for the moments. */
#include "gpu/kernels/pixels.cuh"
#include "gpu/stages/pyramid/scratch.cuh"

/* A summary, as a float4, and its weight. Where that is 0 the rest is finite. */
struct Group {
    float4 moments;
    float weight;

    __device__ void add_to_mean(float share, const Group &part)
    {
        weight += share * part.weight;
        moments.x += share * part.weight * part.moments.x;
    }

    __device__ float reciprocal_weight() const
    {
        return weight > 1e-30f ? 1 / weight : 0;
    }

    __device__ void add_to_moments(float share, const Group &part)
    {
        const float4 m = part.moments;
        const float w = share * part.weight, d = m.x - moments.x, d2 = d * d;
        moments.y += w * (m.y + d2);
        moments.z += w * (m.z + d * (3 * m.y + d2));
        moments.w += w * (m.w + 4 * d * m.z + d2 * (6 * m.y + d2));
    }
};

/* Merges Count neighbouring sets of taps. load(index, parts) gives the groups at that index. */
template <int Count, typename Load>
__device__ __forceinline__ void merge(const TsResampleAxis &axis, int output, Group (&all)[Count],
                                      Load load)
{
    const TsResampleTaps taps = ts_resample_taps(axis, output);
    Group parts[Count];
    float total = 0, scales[Count];
    for (int tap = 0; tap < axis.tap_count; tap++) {
        const float share = tap_weight(taps, tap);
        load(taps.first + tap, parts);
        total += share;
#pragma unroll
        for (int index = 0; index < Count; index++)
            all[index].add_to_mean(share, parts[index]);
    }
#pragma unroll
    for (int index = 0; index < Count; index++) {
        scales[index] = all[index].reciprocal_weight();
        all[index].moments.x *= scales[index];
        all[index].weight /= total;
    }
    for (int tap = 0; tap < axis.tap_count; tap++) {
        const float share = tap_weight(taps, tap);
        load(taps.first + tap, parts);
#pragma unroll
        for (int index = 0; index < Count; index++)
            all[index].add_to_moments(share * scales[index], parts[index]);
    }
}

__device__ inline Group group_of(float4 pixel, bool is_summary)
{
    const float weight = is_summary ? 1 : pixel.w;
    const bool counts = fabsf(pixel.x) <= TS_LARGEST_SUMMARISED && weight > 0;
    Group group = {is_summary ? pixel : float4{}, counts ? fminf(weight, 1) : 0};
    group.moments.x = counts ? pixel.x : 0;
    return group;
}

/* A thread takes a quad. */
TS_KERNEL(summarise_columns, TsPyramidArguments, 256, 3)
{
    const TsStage &stage = arguments.stage;
    const TsView &input = arguments.tile.input;
    const TsRect &rect = arguments.rect;
    const int2 at = place_in(rect, 4);
    if (at.x + 4 <= rect.x || at.x >= rect.x + rect.width || !has_row(rect, at.y))
        return;

    const bool of_summaries = ts_working_channels(stage.load, input.format) == 4;
    Group all[4] = {};
    merge(stage.resample.y, at.y, all, [&](int y, Group(&parts)[4]) {
        const Quad quad = load_quad(input, stage.load, at.x, y);
#pragma unroll
        for (int index = 0; index < 4; index++)
            parts[index] = group_of(quad.pixel[index], of_summaries);
    });
#pragma unroll
    for (int index = 0; index < 4; index++)
        if (has_column(rect, at.x + index)) {
            scratch_at(arguments, at.x + index, at.y, 0) = all[index].moments;
            scratch_at(arguments, at.x + index, at.y, 1) = make_float4(all[index].weight, 0, 0, 0);
        }
}

/* A thread takes a node. */
TS_KERNEL(summarise_rows, TsPyramidArguments, 256)
{
    const TsView &output = arguments.tile.output;
    const int2 at = place_in(output.rect, 1);
    if (!is_inside(output.rect, at))
        return;

    Group all[1] = {};
    merge(arguments.stage.resample.x, at.x, all, [&](int x, Group(&parts)[1]) {
        parts[0] = {scratch_at(arguments, x, at.y, 0), scratch_at(arguments, x, at.y, 1).x};
    });
    if (!(all[0].weight >= TS_LEAST_COVERAGE))
        all[0].moments.x = NAN;
    node_at(output, at.x, at.y) = all[0].moments;
}
