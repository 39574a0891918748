/* The box filter on floats, and the guided filter: see window_sums.h. */
#include "gpu/kernels/window_sums.h"

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/kernels/wide.cuh"

constexpr int run = TS_WINDOW_RUN, square = TS_WINDOW_SQUARE;
constexpr int most_threads = square * square / run * 4;

template <typename T> struct Stored {
    using Sum = T;
    static __device__ T term(const TsWindowArguments &arguments, int plane, int x, int y)
    {
        return element<T>(arguments.terms, plane, x, y);
    }
};

/* The guided filter's planes are these two, then alpha if the layer has it. */
enum { first_plane, second_plane, alpha_plane };

/* alpha c, alpha c^2 and alpha. */
struct Moments {
    using Sum = Wide;
    static __device__ Wide term(const TsWindowArguments &arguments, int plane, int x, int y)
    {
        const TsPlanes &channels = arguments.layer.channels;
        const float alpha = alpha_at(channels, x, y);
        if (plane == alpha_plane)
            return alpha;
        const float colour = element<float>(channels, arguments.channel, x, y);
        const Wide first = Wide(alpha) * colour;
        return plane == first_plane ? first : first * colour;
    }
};

/* One column of one plane, with rows counted from the first window's top. */
template <typename Source> struct Column {
    using Sum = typename Source::Sum;
    const TsWindowArguments &arguments;
    int plane, x;

    __device__ Sum operator[](int row) const
    {
        const int y = ts_first_column(arguments.sums.rect) - arguments.radius + row;
        return has_row(arguments.terms.rect, y) ? Source::term(arguments, plane, x, y) : Sum(0);
    }

    __device__ Sum sum(int first, int end) const
    {
        Sum total = 0;
#pragma unroll 4
        for (int row = first; row < end; row++)
            total += (*this)[row];
        return total;
    }

    /* What the windows of a run have in common. */
    __device__ Sum core(int top, int side) const
    {
        Wide whole_runs = 0;
#pragma unroll 4
        for (int index = 1; index < side / run; index++)
            whole_runs += element<Sum>(arguments.runs, plane, x, top / run + index);
        return Sum(whole_runs) + sum(top + side / run * run, top + side);
    }

    /* A window is the end of the run's own rows, the core, and the start of the rows after that. */
    __device__ void sum_windows(int top, Sum *sums) const
    {
        const int side = 2 * arguments.radius + 1;
        if (side < run) {
            for (int index = 0; index < run; index++)
                sums[index] = sum(top + index, top + index + side);
            return;
        }
        Sum heads[run], head = core(top, side), tail = 0;
#pragma unroll
        for (int index = run - 1; index >= 0; index--)
            heads[index] = head += (*this)[top + index];
#pragma unroll
        for (int index = 0; index < run; index++) {
            sums[index] = heads[index] + tail;
            tail += (*this)[top + side + index];
        }
    }
};

template <typename Source> __device__ void sum_runs(const TsWindowArguments &arguments)
{
    const int2 at = place_in(arguments.runs.rect, 1);
    if (is_inside(arguments.runs.rect, at))
        element<typename Source::Sum>(arguments.runs, blockIdx.z, at.x, at.y) =
            Column<Source>{arguments, int(blockIdx.z), at.x}.sum(at.y * run, (at.y + 1) * run);
}

/* A block's sums in shared memory, by their transposed coordinates. */
template <typename Sum> struct Square {
    using Row = Sum[square + 1]; /* odd, so that a column meets every bank */
    Row *rows;
    int2 corner;

    __device__ Sum &operator()(int plane, int x, int y) const
    {
        return rows[plane * square + y - corner.y][x - corner.x];
    }

    /* Shares the square out among the threads, `columns` columns at a time. */
    template <typename Action> __device__ void visit(int columns, Action action) const
    {
        const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * square + threadIdx.x;
        const int threads = blockDim.z * blockDim.y * square;
        for (int index = thread * columns; index < square * square; index += threads * columns)
            action(make_int2(corner.x + index % square, corner.y + index / square));
    }
};

template <typename Source>
__device__ Square<typename Source::Sum> sum_square(const TsWindowArguments &arguments)
{
    using Sums = Square<typename Source::Sum>;
    const TsRect &rect = arguments.sums.rect;
    const Sums sums = {dynamic_shared<typename Sums::Row>(),
                       make_int2(ts_first_column(rect) + blockIdx.y * square,
                                 ts_round_down(rect.y, TS_GPU_COLUMN_GROUP) + blockIdx.x * square)};
    const int column = sums.corner.y + threadIdx.x, row = sums.corner.x + threadIdx.y * run;
    if (has_row(rect, column) && row < rect.x + rect.width)
        Column<Source>{arguments, int(threadIdx.z), column}.sum_windows(
            row - ts_first_column(rect), &sums(threadIdx.z, row, column));
    __syncthreads();
    return sums;
}

template <typename Source> __device__ void sum_and_store(const TsWindowArguments &arguments)
{
    const auto sums = sum_square<Source>(arguments);
    sums.visit(1, [&](int2 at) {
        for (int plane = 0; is_inside(arguments.sums.rect, at) && plane < blockDim.z; plane++)
            element<typename Source::Sum>(arguments.sums, plane, at.x, at.y) =
                sums(plane, at.x, at.y);
    });
}

__device__ inline float window_area(const TsWindowArguments &arguments)
{
    return (2 * arguments.radius + 1) * (2 * arguments.radius + 1);
}

TS_KERNEL(float_runs, TsWindowArguments, 256)
{
    sum_runs<Stored<float>>(arguments);
}

TS_KERNEL(wide_runs, TsWindowArguments, 256)
{
    sum_runs<Stored<Wide>>(arguments);
}

TS_KERNEL(moment_runs, TsWindowArguments, 256)
{
    sum_runs<Moments>(arguments);
}

TS_KERNEL(float_windows, TsWindowArguments, most_threads)
{
    sum_and_store<Stored<float>>(arguments);
}

TS_KERNEL(moment_windows, TsWindowArguments, most_threads)
{
    sum_and_store<Moments>(arguments);
}

TS_KERNEL(store_box, TsWindowArguments, most_threads)
{
    const TsStage &stage = arguments.layer.stage;
    const TsTile &tile = arguments.layer.tile;
    const float share = 1 / float((2 * stage.reach_x + 1) * (2 * stage.reach_y + 1));
    const auto sums = sum_square<Stored<float>>(arguments);
    sums.visit(4, [&](int2 at) {
        if (!quad_touches(tile.output, at.x, at.y))
            return;
        Quad quad;
#pragma unroll
        for (int index = 0; index < 4; index++)
            quad.pixel[index] = make_pixel(
                blockDim.z, [&](int plane) { return sums(plane, at.x + index, at.y) * share; });
        store_quad(stage, tile, at.x, at.y, quad);
    });
}

/* The window's best line, along which colour becomes x * colour + y, from its sums of alpha,
 * alpha c and alpha c^2. The variance cancels too badly for floats. */
__device__ inline float2 fit_line(Wide weight, Wide sum, Wide squares, float epsilon)
{
    const float unit = 1 / __uint_as_float(__float_as_uint(weight.high) & 0x7f800000);
    weight = weight.scaled(unit), sum = sum.scaled(unit), squares = squares.scaled(unit);
    const float spread = float(squares * weight - sum * sum); /* the variance times weight^2 */
    const float damping = epsilon * float(weight);
    /* Where a square overflows, the variance dwarfs epsilon, or else the line does not matter. */
    const float scale =
        isfinite(spread) ? damping / (fmaxf(spread, 0) + damping * float(weight)) : 0;
    return make_float2(1 - scale * float(weight), scale * float(sum));
}

/* From sums of moments to alpha slope, alpha intercept and alpha. */
TS_KERNEL(fit_lines, TsWindowArguments, most_threads)
{
    const auto sums = sum_square<Stored<Wide>>(arguments);
    const bool has_alpha = blockDim.z > alpha_plane;
    sums.visit(1, [&](int2 at) {
        if (!is_inside(arguments.sums.rect, at))
            return;
        const float alpha = alpha_at(arguments.layer.channels, at.x, at.y);
        const float2 line =
            fit_line(has_alpha ? sums(alpha_plane, at.x, at.y) : Wide(window_area(arguments)),
                     sums(first_plane, at.x, at.y), sums(second_plane, at.x, at.y),
                     arguments.layer.stage.guided.epsilon);
        auto store = [&](int plane, float value) {
            element<float>(arguments.sums, plane, at.x, at.y) = alpha == 0 ? 0 : alpha * value;
        };
        store(first_plane, line.x);
        store(second_plane, line.y);
        if (has_alpha)
            store(alpha_plane, 1);
    });
}

/* Replaces the channel's colour. */
TS_KERNEL(apply_lines, TsWindowArguments, most_threads)
{
    const auto sums = sum_square<Stored<float>>(arguments);
    const bool has_alpha = blockDim.z > alpha_plane;
    sums.visit(1, [&](int2 at) {
        if (!is_inside(arguments.sums.rect, at))
            return;
        const float weight = has_alpha ? sums(alpha_plane, at.x, at.y) : window_area(arguments);
        float &colour = element<float>(arguments.layer.channels, arguments.channel, at.x, at.y);
        if (weight != 0)
            colour =
                (sums(first_plane, at.x, at.y) * colour + sums(second_plane, at.x, at.y)) / weight;
    });
}
