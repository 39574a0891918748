/* A warp's algebra on the matrices of one group. */
#pragma once

#include "gpu/kernels/pixels.cuh"
#include "gpu/kernels/warp.cuh"

/* In shared memory, with a row for each member. Padded so that lanes can take a row each. */
using Matrix = float[TS_GROUP_MEMBERS][TS_FREQUENCIES + 4];

/* In registers: a lane's row of a square matrix, or a column of any. */
using Line = float[TS_GROUP_MEMBERS];

/* These two move neighbours in shared memory four at a time. */
template <int Count>
__device__ __forceinline__ void load_floats(float (&to)[Count], const float *from)
{
#pragma unroll
    for (int index = 0; index < Count; index += 4) {
        const float4 four = *reinterpret_cast<const float4 *>(from + index);
        to[index] = four.x, to[index + 1] = four.y, to[index + 2] = four.z, to[index + 3] = four.w;
    }
}

template <int Count>
__device__ __forceinline__ void store_floats(float *to, const float (&from)[Count])
{
#pragma unroll
    for (int index = 0; index < Count; index += 4)
        *reinterpret_cast<float4 *>(to + index) =
            make_float4(from[index], from[index + 1], from[index + 2], from[index + 3]);
}

/* Replaces a matrix by its product with its transpose. A lane has every 8th row and every 4th
 * column of that, less the 8x8 squares below the diagonal. */
__device__ __forceinline__ void multiply_by_transpose(Matrix &matrix)
{
    const int first_row = threadIdx.x % 8, first_column = threadIdx.x / 8;
    float sums[4][8] = {};
#pragma unroll 1
    for (int inner = 0; inner < TS_FREQUENCIES; inner += 4) {
        float left[4][4], right[4];
#pragma unroll
        for (int j = 0; j < 8; j++) {
            if (j % 2 == 0)
                load_floats(left[j / 2], &matrix[first_row + 4 * j][inner]);
            load_floats(right, &matrix[first_column + 4 * j][inner]);
#pragma unroll
            for (int i = 0; i <= j / 2; i++)
#pragma unroll
                for (int k = 0; k < 4; k++)
                    sums[i][j] += left[i][k] * right[k];
        }
    }
    __syncwarp();
#pragma unroll
    for (int j = 0; j < 8; j++) {
#pragma unroll
        for (int i = 0; i <= j / 2; i++) {
            matrix[first_row + 8 * i][first_column + 4 * j] = sums[i][j];
            if (i < j / 2)
                matrix[first_column + 4 * j][first_row + 8 * i] = sums[i][j];
        }
    }
    __syncwarp();
}

/* Turns a positive definite matrix, whose diagonal is at most 1, into minus its inverse. Each sweep
 * keeps it symmetric, so the pivot's row is every lane's first value. Each also turns the rows by
 * one place, so that no register needs an index. */
__device__ __forceinline__ void sweep(Line &row, Line (&pivots)[2])
{
#pragma unroll 1
    for (int turn = 0; turn < TS_GROUP_MEMBERS; turn++) {
        const int place = (threadIdx.x - turn) % TS_GROUP_MEMBERS;
        pivots[turn % 2][place] = row[0];
        __syncwarp();
        Line pivot;
        load_floats(pivot, pivots[turn % 2]);
        const float inverse = quick_reciprocal(pivot[0]);
        const float share = place ? row[0] * inverse : 1 - inverse;
#pragma unroll
        for (int index = 1; index < TS_GROUP_MEMBERS; index++)
            row[index - 1] = row[index] - share * pivot[index];
        row[TS_GROUP_MEMBERS - 1] = place ? share : -inverse;
    }
}

/* Replaces a square matrix by its product with `columns`, of which a lane has two. Each row of
 * that is added to `base`. */
__device__ __forceinline__ void multiply(Matrix &matrix, const Line (&columns)[2],
                                         const float (&base)[2])
{
    constexpr int rows_at_once = 2;
#pragma unroll 1
    for (int first = 0; first < TS_GROUP_MEMBERS; first += rows_at_once) {
        float sums[rows_at_once][2];
#pragma unroll
        for (int i = 0; i < rows_at_once; i++) {
            Line row;
            load_floats(row, matrix[first + i]);
            sums[i][0] = base[0], sums[i][1] = base[1];
#pragma unroll
            for (int k = 0; k < TS_GROUP_MEMBERS; k++)
                sums[i][0] += row[k] * columns[0][k], sums[i][1] += row[k] * columns[1][k];
        }
        __syncwarp();
#pragma unroll
        for (int i = 0; i < rows_at_once; i++) {
            matrix[first + i][threadIdx.x] = sums[i][0];
            matrix[first + i][threadIdx.x + 32] = sums[i][1];
        }
    }
}
