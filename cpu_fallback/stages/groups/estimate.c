#include "cpu_fallback/stages/groups/estimate.h"

#include "cpu_fallback/rows/transpose.h"

enum {
    MEMBERS = TS_GROUP_MEMBERS,
    VECTORS = TS_MEMBER_VECTORS,
    ROWS_AT_ONCE = TS_LANES == 16 ? 8 : 8 / VECTORS, /* of a product: half of the registers */
    PIVOTS_AT_ONCE = TS_LANES == 16 ? 4 : 2,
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
        result.scales[frequency] =
            1 / sqrtf(result.variances[frequency] / result.typical + settings->floor);
    return result;
}

/* For each frequency: the members' mean or, given that, their variance. */
TS_SPECIALISED void find_moments(const TsMembers *group, const float *means,
                                 float moments[TS_FREQUENCIES])
{
    for (int first = 0; first < TS_FREQUENCIES; first += TS_LANES) {
        TsFloats sums[TS_LANES];
#pragma GCC unroll 16
        for (int k = 0; k < TS_LANES; k++) {
            for (int v = 0; v < VECTORS; v++) {
                TsFloats term = group[first + k].v[v];
                if (means)
                    term = (term - means[first + k]) * (term - means[first + k]);
                sums[k] = v ? sums[k] + term : term;
            }
        }
#pragma GCC unroll 4
        for (int count = TS_LANES / 2; count > 0; count /= 2)
#pragma GCC unroll 8
            for (ptrdiff_t k = 0; k < count; k++)
                sums[k] = __builtin_shufflevector(sums[2 * k], sums[2 * k + 1],
                                                  TS_EACH_LANE(TS_EVEN_LANE)) +
                          __builtin_shufflevector(sums[2 * k], sums[2 * k + 1],
                                                  TS_EACH_LANE(TS_ODD_LANE));
        ts_store(moments + first, sums[0] / MEMBERS);
    }
}

typedef struct {
    float input[TS_FREQUENCIES], guide[TS_FREQUENCIES];
    float changes[TS_FREQUENCIES]; /* to the input's */
} Means;

static void estimate_means(const TsGroupNoise *noise, float gain, const TsMembers *input,
                           const TsMembers *guide, Means *restrict means)
{
    float factor = gain * noise->settings->mean / MEMBERS;
    find_moments(input, NULL, means->input);
    find_moments(guide, NULL, means->guide);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float variance = factor * noise->variances[frequency],
              energy = means->guide[frequency] * means->guide[frequency];
        means->changes[frequency] = -variance / (energy + variance) * means->input[frequency];
    }
    means->changes[0] = 0;
}

void ts_estimate_colour(const TsGroupNoise *noise, float gain, TsMembers *input, TsMembers *guide)
{
    Means means;
    float factors[TS_FREQUENCIES], factor = gain * noise->settings->colour;
    estimate_means(noise, gain, input, guide, &means);
    find_moments(guide, means.guide, factors);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float variance = factor * noise->variances[frequency];
        factors[frequency] = -variance / (factors[frequency] + variance);
    }
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        for (int v = 0; v < VECTORS; v++)
            input[frequency].v[v] =
                factors[frequency] * (input[frequency].v[v] - means.input[frequency]) +
                means.changes[frequency];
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
    for (int first = 0; first < MEMBERS; first += PIVOTS_AT_ONCE) {
        TsMembers columns[PIVOTS_AT_ONCE];
        TsFloats rows[PIVOTS_AT_ONCE][VECTORS];
#pragma GCC unroll 4
        for (int k = 0; k < PIVOTS_AT_ONCE; k++) {
            int pivot = first + k;
            columns[k] = matrix[pivot];
            for (int earlier = 0; earlier < k; earlier++)
                for (int v = 0; v < VECTORS; v++)
                    columns[k].v[v] -= columns[earlier].of[pivot] * rows[earlier][v];
            float reciprocal = 1 / columns[k].of[pivot];
            for (int v = 0; v < VECTORS; v++) {
                columns[k].v[v] -= on_diagonal(pivot, v, 1);
                rows[k][v] = columns[k].v[v] * reciprocal;
            }
        }
        for (int i = 0; i < MEMBERS; i++) {
            for (int v = 0; v < VECTORS; v++) {
                TsFloats entries = matrix[i].v[v];
                for (int k = 0; k < PIVOTS_AT_ONCE; k++)
                    entries -= columns[k].of[i] * rows[k][v];
                matrix[i].v[v] = entries;
            }
        }
    }
}

/* The regression, less the identity, from the guide's scaled departures. */
static void regress(const TsGroupNoise *noise, float gain, const TsMembers *guide,
                    TsMembers matrix[MEMBERS])
{
    multiply(guide, true, guide, MEMBERS, TS_FREQUENCIES, matrix);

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
    Means means;
    TsMembers matrix[MEMBERS];
    estimate_means(noise, gain, input, guide, &means);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        for (int v = 0; v < VECTORS; v++) {
            input[frequency].v[v] -= means.input[frequency];
            guide[frequency].v[v] =
                (guide[frequency].v[v] - means.guide[frequency]) * noise->scales[frequency];
        }
    }
    regress(noise, gain, guide, matrix);
    multiply(input, false, matrix, TS_FREQUENCIES, MEMBERS, input);
    for (int v = 0; v < VECTORS; v++) {
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            input[frequency].v[v] += means.changes[frequency];
        TsFloats noise_kept = ts_splat(TS_MEMBER_BASE);
        for (int i = 0; i < MEMBERS; i++) {
            TsFloats share = matrix[i].v[v] + on_diagonal(i, v, 1);
            noise_kept += share * share;
        }
        weights->v[v] = 1 / noise_kept;
    }
}
