/* Two Fourier transforms, a row of frequencies at a time. Frequency i of n is (i + 1/2) / n of the
 * highest, and each (u, v) stands for (u, -v) as well, whose gain differs in the sign of one term.
 */
#include "filters/parts/inverse.h"

#include <math.h>
#include <stdlib.h>

#include "filters/parts/noise.h"

enum { MOST_FREQUENCIES = 2 * TS_MOST_KERNEL_REACH };

typedef struct {
    float cos, sin;
} Wave;

typedef struct {
    int count; /* of frequencies along an axis: a power of two */
    Wave circle[4 * MOST_FREQUENCIES];
} Waves;

/* For each x from 0 up, the factors of its cosine and sine. */
typedef Wave Row[TS_MOST_KERNEL_REACH + 1];

static Wave wave_at(const Waves *waves, int frequency, int position)
{
    return waves->circle[(2 * frequency + 1) * position & (4 * waves->count - 1)];
}

static void transform_columns(const TsKernel *blur, const Waves *waves, int v, Row row)
{
    const float *weight = blur->weights;
    for (const TsWeightRun *run = blur->runs; run < blur->runs + blur->run_count; run++) {
        for (int y = run->y; y < run->y + run->count; y++, weight++) {
            Wave wave = wave_at(waves, v, run->x < 0 ? -y : y);
            row[abs(run->x)].cos += *weight * wave.cos;
            row[abs(run->x)].sin += *weight * wave.sin;
        }
    }
}

static void add_to_columns(const TsKernel *window, const Waves *waves, int v, const Row row,
                           float *sum)
{
    for (const TsWeightRun *run = window->runs; run < window->runs + window->run_count; run++) {
        for (int y = run->y; y < run->y + run->count; y++, sum++) {
            Wave wave = wave_at(waves, v, run->x < 0 ? -y : y);
            *sum += row[abs(run->x)].cos * wave.cos + row[abs(run->x)].sin * wave.sin;
        }
    }
}

typedef struct {
    TsPower noise, lost;
} Powers;

static void invert_row(const Waves *waves, int v, const Row blur, int blur_reach, float damping,
                       Row inverse, int reach, Powers *powers)
{
    int bin = waves->count / TS_POWER_SIDE;
    float share = 0.5f / (float)(bin * bin);
    for (int u = 0; u < waves->count; u++) {
        float even = 0, odd = 0, gains[2];
        for (int x = 0; x <= blur_reach; x++) {
            even += blur[x].cos * wave_at(waves, u, x).cos;
            odd += blur[x].sin * wave_at(waves, u, x).sin;
        }
        for (int side = 0; side < 2; side++) {
            float gain = side ? even - odd : even + odd;
            gains[side] = (1 + damping) * gain / (gain * gain + damping);
            float lost = 1 - gain * gains[side];
            powers->noise.at[v / bin][u / bin] += share * gains[side] * gains[side];
            powers->lost.at[v / bin][u / bin] += share * lost * lost;
        }
        for (int x = 0; x <= reach; x++) {
            inverse[x].cos += (gains[0] + gains[1]) * wave_at(waves, u, x).cos;
            inverse[x].sin += (gains[0] - gains[1]) * wave_at(waves, u, x).sin;
        }
    }
}

TsInverseResponse ts_invert(const TsKernel *blur, double damping, TsKernel *window)
{
    Waves waves = {TS_POWER_SIDE};
    while (2 * waves.count < 3 * ts_max(window->reach.width, window->reach.height))
        waves.count *= 2;
    for (int index = 0; index < 4 * waves.count; index++) {
        double angle = M_PI * index / (2 * waves.count);
        waves.circle[index] = (Wave){(float)cos(angle), (float)sin(angle)};
    }

    float sums[TS_MOST_KERNEL_WEIGHTS] = {0};
    Powers powers = {0};
    for (int v = 0; v < waves.count; v++) {
        Row blur_row = {0}, inverse_row = {0};
        transform_columns(blur, &waves, v, blur_row);
        invert_row(&waves, v, blur_row, blur->reach.width, (float)damping, inverse_row,
                   window->reach.width, &powers);
        add_to_columns(window, &waves, v, inverse_row, sums);
    }
    for (int index = 0; index < window->weight_count; index++)
        window->weights[index] *= sums[index] / (float)(2 * waves.count * waves.count);

    TsInverseResponse response;
    ts_block_response(&powers.noise, response.noise);
    ts_block_response(&powers.lost, response.lost);
    return response;
}
