/* A warp filters a group, a channel at a time, through one matrix in shared memory. Its lanes take
 * the members' columns, the members, or the frequencies, whichever a step can do apart. Outer loops
 * stay rolled, or the warps would wait for their instructions.
 *
 * Changes are summed by atomic additions, in an order that varies. Each is first rounded to a small
 * power of two, so that the sums are exact and the order does not show. */
#include "gpu/kernels/blocks.cuh"
#include "gpu/kernels/dct.cuh"
#include "gpu/stages/groups/groups.h"
#include "gpu/stages/groups/ridge.cuh"
#include "gpu/stages/groups/search.cuh"

/* Sums of changes are exact up to 2^14 standard deviations, and those of weights always. */
constexpr float change_quantum = 0x1p-9f, weight_quantum = 0x1p-13f;

struct alignas(16) Workspace {
    Matrix matrix;
    Line pivots[2], weights;
    int offsets[TS_GROUP_MEMBERS];
};

/* To a multiple of a power of two, unless it is too large to have any smaller part. */
__device__ inline float rounded(float value, float quantum)
{
    return value + 0x1.8p23f * quantum - 0x1.8p23f * quantum;
}

/* What Wiener's filter takes away. */
__device__ inline float lost_share(float energy, float variance)
{
    return variance * quick_reciprocal(energy + variance);
}

struct Group {
    const TsBlockArguments &arguments;
    const TsGroups &settings;
    Workspace &space;
    int x, y, pitch, lane;

    __device__ float *leader_in(const TsPlanes &planes, int channel) const
    {
        return &element<float>(planes, channel, x, y);
    }

    __device__ float mean_brightness() const
    {
        const float *pixel =
            leader_in(arguments.input, 0) + lane / TS_BLOCK * pitch + lane % TS_BLOCK;
        return warp_total(pixel[0] + pixel[TS_BLOCK / 2 * pitch]) / TS_FREQUENCIES;
    }

    /* Eight lanes take a member's columns. The four members lie in different banks. */
    __device__ int member_at(int turn) const
    {
        return turn / 2 * 8 + lane / TS_BLOCK * 2 + turn % 2;
    }

    template <typename Transform>
    __device__ __forceinline__ void transform_rows(Transform transform)
    {
        __syncwarp();
#pragma unroll 1
        for (int row = 0; row < TS_BLOCK; row++) {
            float values[TS_BLOCK];
            load_floats(values, &space.matrix[lane][row * TS_BLOCK]);
            transform(values);
            store_floats(&space.matrix[lane][row * TS_BLOCK], values);
        }
        __syncwarp();
    }

    __device__ __forceinline__ void load_spectra(const TsPlanes &planes, int channel)
    {
        const int column = lane % TS_BLOCK;
        const float *leader = leader_in(planes, channel) + column;
        __syncwarp();
#pragma unroll 1
        for (int first = 0; first < TS_BLOCK; first += 2) {
            float values[2][TS_BLOCK];
#pragma unroll
            for (int turn = 0; turn < 2; turn++) {
                const float *pixels = leader + space.offsets[member_at(first + turn)];
#pragma unroll
                for (int row = 0; row < TS_BLOCK; row++, pixels += pitch)
                    values[turn][row] = __ldg(pixels);
            }
#pragma unroll
            for (int turn = 0; turn < 2; turn++) {
                dct(values[turn]);
#pragma unroll
                for (int v = 0; v < TS_BLOCK; v++)
                    space.matrix[member_at(first + turn)][v * TS_BLOCK + column] = values[turn][v];
            }
        }
        transform_rows([](float *values) { dct(values); });
    }

    /* The matrix holds the spectra of the members' changes. */
    __device__ __forceinline__ void add_changes(int channel, const Variances &variances)
    {
        transform_rows([](float *values) { inverse_dct(values); });
        const float quantum =
            change_quantum * __uint_as_float(__float_as_uint(sqrtf(variances.mean)) & 0x7f800000);
        const int column = lane % TS_BLOCK;
        float *leader = leader_in(arguments.changes, channel) + column;
#pragma unroll 1
        for (int turn = 0; turn < TS_BLOCK; turn++) {
            const int member = member_at(turn);
            float values[TS_BLOCK];
#pragma unroll
            for (int v = 0; v < TS_BLOCK; v++)
                values[v] = space.matrix[member][v * TS_BLOCK + column];
            inverse_dct(values);
            const float weight = space.weights[member] * ts_block_window(column);
            float *pixels = leader + space.offsets[member];
#pragma unroll
            for (int row = 0; row < TS_BLOCK; row++, pixels += pitch)
                atomicAdd(pixels, rounded(weight * ts_block_window(row) * values[row], quantum));
        }
    }

    /* Of a lane's first or second frequency. Returns the mean. */
    __device__ __forceinline__ float load_departures(Line &departures, int half) const
    {
        float sums[4] = {};
#pragma unroll
        for (int member = 0; member < TS_GROUP_MEMBERS; member++)
            sums[member % 4] += departures[member] = space.matrix[member][lane + 32 * half];
        const float mean = (sums[0] + sums[1] + (sums[2] + sums[3])) / TS_GROUP_MEMBERS;
#pragma unroll
        for (float &departure : departures)
            departure -= mean;
        return mean;
    }

    __device__ float lost_of_mean(float guide, float variance, int half) const
    {
        return lane || half ? lost_share(guide * guide, settings.mean * variance / TS_GROUP_MEMBERS)
                            : 0;
    }

    /* From the Gram matrix to a lane's row of the regression, less the identity. */
    __device__ __forceinline__ void regress(Line &row, float ridge)
    {
        const float trace = warp_total(space.matrix[lane][lane]);
        ridge += TS_RIDGE_SAFETY * trace;
        space.matrix[lane][lane] += ridge;
        const float scale = 1 / (trace + ridge);
        load_floats(row, space.matrix[lane]);
#pragma unroll
        for (float &value : row)
            value *= scale;
        sweep(row, space.pivots);
#pragma unroll
        for (float &value : row)
            value *= ridge * scale;
    }

    /* The matrix holds what `regress` made. */
    __device__ __forceinline__ float member_weight(const Line &row) const
    {
        float kept = 1 + 2 * space.matrix[lane][lane];
#pragma unroll
        for (float value : row)
            kept += value * value;
        return rounded(1 / (TS_MEMBER_BASE + kept), weight_quantum);
    }

    /* Leaves the changes in the matrix, and sets the weights. */
    __device__ __forceinline__ void filter_brightness(const Variances &variances, float gain)
    {
        const float *of = variances.of, total = TS_FREQUENCIES * variances.mean;
        const float typical = warp_total(of[0] * (of[0] / total) + of[1] * (of[1] / total));
        Line departures[2], row;
        float mean_changes[2];
        load_spectra(arguments.guide, 0);
#pragma unroll
        for (int half = 0; half < 2; half++) {
            const float mean = load_departures(departures[half], half);
            mean_changes[half] = -lost_of_mean(mean, gain * of[half], half);
            const float scale = rsqrtf(of[half] / typical + settings.floor);
#pragma unroll
            for (int member = 0; member < TS_GROUP_MEMBERS; member++)
                space.matrix[member][lane + 32 * half] = scale * departures[half][member];
        }
        __syncwarp();
        multiply_by_transpose(space.matrix);
        regress(row, TS_FREQUENCIES * settings.brightness * gain * typical);

        load_spectra(arguments.input, 0);
#pragma unroll
        for (int half = 0; half < 2; half++)
            mean_changes[half] *= load_departures(departures[half], half);
        __syncwarp();
        store_floats(space.matrix[lane], row);
        space.weights[lane] = member_weight(row);
        __syncwarp();
        multiply(space.matrix, departures, mean_changes);
    }

    __device__ __forceinline__ void filter_colour(int channel, const Variances &variances,
                                                  float gain)
    {
        Line departures;
        float of_mean[2], of_departures[2];
        load_spectra(arguments.guide, channel);
#pragma unroll
        for (int half = 0; half < 2; half++) {
            const float variance = gain * variances.of[half];
            of_mean[half] = lost_of_mean(load_departures(departures, half), variance, half);
            float energy = 0;
#pragma unroll
            for (float departure : departures)
                energy += departure * departure;
            of_departures[half] = lost_share(energy / TS_GROUP_MEMBERS, settings.colour * variance);
        }
        load_spectra(arguments.input, channel);
#pragma unroll
        for (int half = 0; half < 2; half++) {
            const float mean_change = -of_mean[half] * load_departures(departures, half);
#pragma unroll
            for (int member = 0; member < TS_GROUP_MEMBERS; member++)
                space.matrix[member][lane + 32 * half] =
                    mean_change - of_departures[half] * departures[member];
        }
    }

    __device__ __forceinline__ void filter()
    {
        find_members(leader_in(arguments.guide, 0), pitch, space.offsets);
        space.weights[lane] = 1;
        const float brightness = mean_brightness();
#pragma unroll 1
        for (int channel = 0; channel < arguments.input.count; channel++) {
            const Variances variances(noise_of(arguments), settings.noise, channel);
            if (variances.is_negligible())
                continue;
            const float gain = ts_noise_gain(noise_of(arguments), channel, brightness);
            if (channel == 0)
                filter_brightness(variances, gain);
            else
                filter_colour(channel, variances, gain);
            add_changes(channel, variances);
        }
        /* The last plane has each block's weight at its corner alone. */
        atomicAdd(leader_in(arguments.changes, arguments.input.count) + space.offsets[lane],
                  space.weights[lane]);
    }
};

TS_KERNEL(filter_groups, TsBlockArguments, 32 * TS_LEADERS_SIDE * TS_LEADERS_SIDE, 4)
{
    __shared__ Workspace spaces[TS_LEADERS_SIDE][TS_LEADERS_SIDE];
    const TsRect leaders = ts_group_leaders(arguments.tile.output.rect);
    const int column = blockIdx.x * TS_LEADERS_SIDE + threadIdx.y;
    const int row = blockIdx.y * TS_LEADERS_SIDE + threadIdx.z;
    if (column >= leaders.width || row >= leaders.height)
        return;
    Group group = {arguments,
                   arguments.stage.groups,
                   spaces[threadIdx.z][threadIdx.y],
                   leaders.x + column * TS_GROUP_STEP,
                   leaders.y + row * TS_GROUP_STEP,
                   int(arguments.input.pitch),
                   int(threadIdx.x)};
    group.filter();
}

/* A thread takes a quad, and sums the weights of the blocks that hold each pixel. */
TS_KERNEL(store_grouped, TsBlockArguments, 256)
{
    const int2 at = place_in(arguments.tile.output.rect, 4);
    if (!quad_touches(arguments.tile.output, at.x, at.y))
        return;

    float columns[TS_BLOCK + 4] = {}, scales[4];
#pragma unroll
    for (int up = 0; up < TS_BLOCK; up++) {
        float corners[TS_BLOCK + 4];
        load_floats(corners, &element<float>(arguments.changes, arguments.input.count,
                                             at.x - TS_BLOCK, at.y - up));
#pragma unroll
        for (int index = 0; index < TS_BLOCK + 4; index++)
            columns[index] += ts_block_window(up) * corners[index];
    }
#pragma unroll
    for (int index = 0; index < 4; index++) {
        float weight = 0;
#pragma unroll
        for (int back = 0; back < TS_BLOCK; back++)
            weight += ts_block_window(back) * columns[TS_BLOCK + index - back];
        scales[index] = quick_reciprocal(weight);
    }
    store_changed(arguments, at, scales);
}
