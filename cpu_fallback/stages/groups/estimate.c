#include "cpu_fallback/stages/groups/estimate.h"

#include "cpu_fallback/rows/transpose.h"

enum {
    MEMBERS = TS_GROUP_MEMBERS,
    VECTORS = TS_MEMBER_VECTORS,
    ROWS_AT_ONCE = TS_LANES == 16 ? 8 : 8 / VECTORS, /* of a product: half of the registers */
};

TsGroupNoise ts_group_noise(const TsNoise *noise, const TsGroups *settings, int channel)
{
    TsGroupNoise result = {settings};
    double sum = 0, squares = 0;
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        double variance = result.variances[frequency] =
            ts_noise_variance(noise, &settings->noise, channel, frequency);
        sum += variance;
        squares += variance * variance;
    }
    result.is_absent = sum / TS_FREQUENCIES <= TS_LEAST_VARIANCE;
    result.typical = (float)(squares / sum);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        result.weights[frequency] =
            1 / (result.variances[frequency] / result.typical + settings->floor);
    return result;
}

/* For each frequency: the members' mean, or that of their squares. */
TS_SPECIALISED void find_means(const TsMembers *group, bool of_squares, float means[TS_FREQUENCIES])
{
    for (int first = 0; first < TS_FREQUENCIES; first += TS_LANES) {
        TsFloats sums[TS_LANES] = {0}, turned[TS_LANES], total = {0};
        for (int k = 0; k < TS_LANES; k++)
            for (int v = 0; v < VECTORS; v++)
                sums[k] += of_squares ? group[first + k].v[v] * group[first + k].v[v]
                                      : group[first + k].v[v];
        ts_transpose((const float *)sums, TS_LANES, (float *)turned, TS_LANES);
        for (int k = 0; k < TS_LANES; k++)
            total += turned[k];
        ts_store(means + first, total / MEMBERS);
    }
}

static void take_means(TsMembers *group, float means[TS_FREQUENCIES])
{
    find_means(group, false, means);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        for (int v = 0; v < VECTORS; v++)
            group[frequency].v[v] -= means[frequency];
}

/* Leaves the departures from the means, and returns the changes to the input's means. */
static void estimate_means(const TsGroupNoise *noise, float gain, TsMembers *input,
                           TsMembers *guide, float changes[TS_FREQUENCIES])
{
    float guide_means[TS_FREQUENCIES], factor = gain * noise->settings->mean / MEMBERS;
    take_means(input, changes);
    take_means(guide, guide_means);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float variance = factor * noise->variances[frequency];
        changes[frequency] *=
            -variance / (guide_means[frequency] * guide_means[frequency] + variance);
    }
    changes[0] = 0;
}

void ts_estimate_colour(const TsGroupNoise *noise, float gain, TsMembers *input, TsMembers *guide)
{
    float changes[TS_FREQUENCIES], factors[TS_FREQUENCIES], factor = gain * noise->settings->colour;
    estimate_means(noise, gain, input, guide, changes);
    find_means(guide, true, factors);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float variance = factor * noise->variances[frequency];
        factors[frequency] = -variance / (factors[frequency] + variance);
    }
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        for (int v = 0; v < VECTORS; v++)
            input[frequency].v[v] = factors[frequency] * input[frequency].v[v] + changes[frequency];
}

/* Row i of the product is the sum of right[k] times left[i].of[k], or if `transposed` times
 * left[k].of[i]. Without that, it may write over `left`. */
TS_SPECIALISED void multiply(const TsMembers *left, bool transposed, const TsMembers *right,
                             int rows, int terms, TsMembers *product)
{
    for (int first = 0; first < rows; first += ROWS_AT_ONCE) {
        TsFloats sums[ROWS_AT_ONCE][VECTORS] = {0};
#pragma GCC unroll 2
        for (int k = 0; k < terms; k++)
#pragma GCC unroll 8
            for (int i = 0; i < ROWS_AT_ONCE; i++)
                for (int v = 0; v < VECTORS; v++)
                    sums[i][v] += (transposed ? left[k].of[first + i] : left[first + i].of[k]) *
                                  right[k].v[v];
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            for (int v = 0; v < VECTORS; v++)
                product[first + i].v[v] = sums[i][v];
    }
}

static TsFloats on_diagonal(int row, int v, float value)
{
    return ts_keep((TsInts){TS_EACH_LANE(TS_LANE_INDEX)} == row - v * TS_LANES, ts_splat(value));
}

/* Goodnight's sweep turns a positive definite matrix into minus its inverse. With 1 taken from the
 * pivot, one update of rank one does a whole step, but for a 2 too many on the diagonal. That loses
 * no digits while no pivot is above 1. */
static void sweep(TsMembers matrix[MEMBERS])
{
    for (int pivot = 0; pivot < MEMBERS; pivot++) {
        float reciprocal = 1 / matrix[pivot].of[pivot];
        TsMembers column;
        TsFloats row[VECTORS];
        for (int v = 0; v < VECTORS; v++) {
            column.v[v] = matrix[pivot].v[v] - on_diagonal(pivot, v, 1);
            row[v] = column.v[v] * reciprocal;
        }
#pragma GCC unroll 4
        for (int i = 0; i < MEMBERS; i++)
            for (int v = 0; v < VECTORS; v++)
                matrix[i].v[v] -= column.of[i] * row[v];
    }
}

/* The regression, less the identity. */
static void regress(const TsGroupNoise *noise, float gain, const TsMembers *guide,
                    TsMembers matrix[MEMBERS])
{
    TsMembers weighted[TS_FREQUENCIES];
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        for (int v = 0; v < VECTORS; v++)
            weighted[frequency].v[v] = noise->weights[frequency] * guide[frequency].v[v];
    multiply(guide, true, weighted, MEMBERS, TS_FREQUENCIES, matrix);

    float trace = 0;
    for (int i = 0; i < MEMBERS; i++)
        trace += matrix[i].of[i];
    float ridge = TS_FREQUENCIES * noise->settings->brightness * gain * noise->typical +
                  TS_RIDGE_SAFETY * trace;
    float scale = 1 / (trace + ridge);
    for (int i = 0; i < MEMBERS; i++)
        for (int v = 0; v < VECTORS; v++)
            matrix[i].v[v] = scale * (matrix[i].v[v] + on_diagonal(i, v, ridge));
    sweep(matrix);
    for (int i = 0; i < MEMBERS; i++)
        for (int v = 0; v < VECTORS; v++)
            matrix[i].v[v] = scale * ridge * (matrix[i].v[v] - on_diagonal(i, v, 2));
}

void ts_estimate_brightness(const TsGroupNoise *noise, float gain, TsMembers *input,
                            TsMembers *guide, TsMembers *weights)
{
    float changes[TS_FREQUENCIES];
    TsMembers matrix[MEMBERS];
    estimate_means(noise, gain, input, guide, changes);
    regress(noise, gain, guide, matrix);
    multiply(input, false, matrix, TS_FREQUENCIES, MEMBERS, input);
    for (int v = 0; v < VECTORS; v++) {
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            input[frequency].v[v] += changes[frequency];
        TsFloats noise_kept = ts_splat(TS_MEMBER_BASE);
        for (int i = 0; i < MEMBERS; i++) {
            TsFloats share = matrix[i].v[v] + on_diagonal(i, v, 1);
            noise_kept += share * share;
        }
        weights->v[v] = 1 / noise_kept;
    }
}
