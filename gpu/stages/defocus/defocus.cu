/* Each slice is summed into cells, gathered into a veil, and laid over the picture so far. A block
 * first looks at what lies within reach, and takes only the taps that this needs. */
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/kernels/taps.cuh"
#include "gpu/stages/defocus/defocus.h"

constexpr float no_radius = -1;

struct Veil {
    float light, opacity;
    float4 values, guess;
};

struct Sums {
    float weight;
    float4 values;
};

__device__ inline float4 divided(float4 values, float by)
{
    return make_float4(values.x / by, values.y / by, values.z / by, values.w / by);
}

TS_KERNEL(defocus_cells, TsDefocusArguments, 256)
{
    const TsCells &cells = arguments.cells;
    const TsSlice &slice = arguments.slice;
    const int2 at = place_in(cells.values.rect, 1);
    if (!is_inside(cells.values.rect, at))
        return;
    const int side = 1 << slice.shift;
    const float share = 1.0f / float(side * side);
    Sums own = {}, behind = {};
    float offsets = 0;
    for (int y = at.y * side; y < (at.y + 1) * side; y++)
        for (int x = at.x * side; x < (at.x + 1) * side; x++) {
            const int code = *reinterpret_cast<uint16_t *>(ts_view_at(arguments.tile.others, x, y));
            const bool is_own = code >= slice.first && code <= slice.last;
            behind.weight += code < slice.first ? share : 0;
            if (!is_own && !(slice.sees_behind && code < slice.first))
                continue;
            const float4 pixel = make_pixel(arguments.channels.count, [&](int channel) {
                return element<float>(arguments.channels, channel, x, y);
            });
            if (is_own) {
                own = {own.weight + share, add_product(own.values, share, pixel)};
                offsets += share * fabsf(float(code) - arguments.stage.defocus.focus);
            } else {
                behind.values = add_product(behind.values, share, pixel);
            }
        }

    const float radius = own.weight > 0 ? offsets / own.weight * slice.per_code : no_radius;
    const float area = ts_defocus_area(arguments.stage.defocus.area, radius);
    element<float2>(cells.apertures, 0, at.x, at.y) = make_float2(own.weight / area, radius);
    element<float>(cells.behind, 0, at.x, at.y) = behind.weight;
    if (own.weight > 0)
        element<float4>(cells.values, 0, at.x, at.y) = divided(own.values, area);
    if (slice.sees_behind && behind.weight > 0)
        element<float4>(cells.values, 1, at.x, at.y) = behind.values;
}

/* What lies within reach of a block. */
struct Window {
    int tap_count;
    bool hides;
};

__device__ inline Window survey(const TsDefocusArguments &arguments, int2 at)
{
    __shared__ int largest_bits;
    const TsCells &cells = arguments.cells;
    const int reach = arguments.slice.reach;
    const TsRect block = {at.x - int(threadIdx.x), at.y - int(threadIdx.y), int(blockDim.x),
                          int(blockDim.y)};
    const TsRect around = ts_rect_intersect(ts_rect_grow(block, reach, reach), cells.behind.rect);
    if (threadIdx.x == 0 && threadIdx.y == 0)
        largest_bits = __float_as_int(no_radius);
    float largest = no_radius;
    bool hides = false;
    for (int y = around.y + threadIdx.y; y < around.y + around.height; y += blockDim.y)
        for (int x = around.x + threadIdx.x; x < around.x + around.width; x += blockDim.x) {
            largest = fmaxf(largest, element<float2>(cells.apertures, 0, x, y).y);
            hides |= element<float>(cells.behind, 0, x, y) > 0;
        }
    hides = __syncthreads_or(hides);
    if (largest >= 0)
        atomicMax(&largest_bits, __float_as_int(largest));
    __syncthreads();

    const float edge = __int_as_float(largest_bits) + 0.5f;
    int count = 0;
    for (int step = 1 << 13; step && edge > 0; step /= 2)
        if (count + step <= arguments.slice.tap_count &&
            arguments.stage.defocus.taps[count + step - 1].distance < edge)
            count += step;
    return {count, hides};
}

/* Calls visit(offset, what a radius must exceed). All planes of the cells have one pitch. */
template <typename Visit>
__device__ __forceinline__ void each_tap(const TsDefocusArguments &arguments, int count,
                                         Visit visit)
{
    const int pitch = int(arguments.cells.behind.pitch);
#pragma unroll 4
    for (int index = 0; index < count; index++) {
        const Tap tap = load_tap(arguments.stage.defocus.taps + index);
        visit(tap.y * pitch + tap.x, tap.number - 0.5f);
    }
}

/* Cells that hold nothing have no values, and what is out of reach may be a NaN. */
__device__ __forceinline__ float add_tap(Sums &sums, float beyond, float share,
                                         const float4 *values)
{
    const float weight = __saturatef(beyond);
    sums.weight = fmaf(weight, share, sums.weight);
    if (values && weight * share > 0)
        sums.values = add_product(sums.values, weight, __ldg(values));
    return weight * share;
}

__device__ inline Veil gather(const TsDefocusArguments &arguments, Window window, int2 at)
{
    const TsCells &cells = arguments.cells;
    const float2 *apertures = &element<float2>(cells.apertures, 0, at.x, at.y);
    const float4 *values = &element<float4>(cells.values, 0, at.x, at.y);
    Sums own = {}, behind = {};
    float radii = 0;
    each_tap(arguments, window.tap_count, [&](int offset, float least) {
        const float2 cell = __ldg(apertures + offset);
        radii += cell.y * add_tap(own, cell.y - least, cell.x, values + offset);
    });
    if (own.weight == 0)
        return {};

    const float radius = radii / own.weight, *shares = &element<float>(cells.behind, 0, at.x, at.y);
    const bool sees_behind = arguments.slice.sees_behind;
    each_tap(arguments, window.hides ? window.tap_count : 0, [&](int offset, float least) {
        add_tap(behind, radius - least, __ldg(shares + offset),
                sees_behind ? values + cells.values.spacing + offset : nullptr);
    });
    const float total =
        own.weight + behind.weight / ts_defocus_area(arguments.stage.defocus.area, radius);
    Veil veil = {own.weight, own.weight / total, divided(own.values, total)};
    veil.guess = sees_behind && behind.weight > 0
                     ? add_product(float4{}, veil.opacity, divided(behind.values, behind.weight))
                     : veil.values;
    return veil;
}

/* The farthest slice finds nothing there, not even zeros. */
__device__ inline void lay(const TsDefocusArguments &arguments, int2 at, Veil veil)
{
    const bool is_first = arguments.slice.first == TS_FARTHEST;
    if (!is_first && veil.opacity == 0)
        return;
    float4 &picture = element<float4>(arguments.picture, 0, at.x, at.y);
    float &trusted = element<float>(arguments.trust, 0, at.x, at.y);
    const float trust = is_first ? 0 : trusted;
    const float doubt = arguments.slice.sees_behind ? 1 - trust : trust == 0;
    const float through =
        veil.opacity > 0 ? (1 - veil.opacity) / (trust + doubt * veil.opacity) : 0;
    if (through * trust > 0)
        veil.values = add_product(veil.values, through * trust, picture);
    if (through * doubt > 0)
        veil.values = add_product(veil.values, through * doubt, veil.guess);
    picture = veil.values;
    trusted = fminf(trust + veil.light / TS_ENOUGH_LIGHT, 1);
}

TS_KERNEL(defocus_gather, TsDefocusArguments, 256)
{
    const TsVeil &out = arguments.veil;
    const int2 at = place_in(out.covers.rect, 1);
    const Window window = survey(arguments, at);
    if (!is_inside(out.covers.rect, at))
        return;
    const Veil veil = gather(arguments, window, at);
    if (arguments.slice.shift == 0)
        return lay(arguments, at, veil);
    element<float2>(out.covers, 0, at.x, at.y) = make_float2(veil.light, veil.opacity);
    element<float4>(out.values, 0, at.x, at.y) = veil.values;
    if (arguments.slice.sees_behind)
        element<float4>(out.values, 1, at.x, at.y) = veil.guess;
}

TS_KERNEL(defocus_lay, TsDefocusArguments, 256)
{
    const TsVeil &in = arguments.veil;
    const int2 at = place_in(arguments.picture.rect, 1);
    if (!is_inside(arguments.picture.rect, at))
        return;
    const int shift = arguments.slice.shift;
    const float right = ts_cell_fraction(at.x, shift), down = ts_cell_fraction(at.y, shift);
    Veil veil = {};
#pragma unroll
    for (int corner = 0; corner < 4; corner++) {
        const int x = ts_cell_before(at.x, shift) + corner % 2;
        const int y = ts_cell_before(at.y, shift) + corner / 2;
        const float weight = (corner % 2 ? right : 1 - right) * (corner / 2 ? down : 1 - down);
        const float2 cover = element<float2>(in.covers, 0, x, y);
        if (cover.y == 0)
            continue;
        veil.light += weight * cover.x;
        veil.opacity += weight * cover.y;
        veil.values = add_product(veil.values, weight, element<float4>(in.values, 0, x, y));
        veil.guess = add_product(veil.guess, weight,
                                 element<float4>(in.values, arguments.slice.sees_behind, x, y));
    }
    lay(arguments, at, veil);
}

TS_KERNEL(defocus_store, TsDefocusArguments, 256)
{
    const int2 at = place_in(arguments.picture.rect, 4);
    if (!quad_touches(arguments.tile.output, at.x, at.y))
        return;
    Quad quad;
#pragma unroll
    for (int index = 0; index < 4; index++)
        quad.pixel[index] = element<float4>(arguments.picture, 0, at.x + index, at.y);
    store_quad(arguments.stage, arguments.tile, at.x, at.y, quad);
}
