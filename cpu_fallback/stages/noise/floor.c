/* Cells are parted into bins by brightness. Each round scores them against the spectrum so far, and
 * takes the next spectrum from each bin's flattest. See docs/methods/noise.md. */
#include "cpu_fallback/stages/noise/floor.h"

#include <stdlib.h>

enum { LEAST_CELLS_IN_BIN = 24, ROUNDS = 2 };

/* In a score. Texture shows most at low frequencies. Colour counts little, or the flattest cells
 * would be those where compression has wiped its noise out. */
static const float low_weight = 5;
static const float colour_weight = 0.1f;

/* The flattest cells score at most this many times the bin's low quantile. */
static const float low_quantile = 0.03f;
static const float flat_ratio = 1.4f;

/* With noise alone, a bin's lower quartile is within this many times its low quantile. */
static const float tight_ratio = 1.25f;

/* A looser floor is multiplied by its tightness to this power. */
static const float distrust = 4;

/* A bin this tight vouches for as much noise in the others, less by this factor for each step. */
static const float sure_tightness = 0.95f, vouching_decay = 1.1f;

/* A floor up to this is believed even if it is uneven, as compression makes faint noise. */
static const float faint = 13.0f / 255;

/* Beyond that, a bin has at most this many times the variance of the one beside it. */
static const float steepest_gain = 2.5f;
static const float least_gain = 0.2f;
static const float most_gain = 3;

typedef float Spectra[3][TS_FREQUENCIES];

typedef struct {
    float brightness;
    float tightness; /* 1 for an even floor, and less for texture */
    int flat_count;
    Spectra flat;    /* the flattest cells' mean energies, over the spectrum so far */
    float levels[3]; /* of those, in the bands that texture spoils least */
} Bin;

static int rising(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float quantile(const float *sorted, int count, float share)
{
    float place = share * (float)(count - 1);
    int below = (int)place;
    return sorted[below] +
           (place - (float)below) * (sorted[ts_min(below + 1, count - 1)] - sorted[below]);
}

static void score_cells(const TsCell *cells, int count, Spectra spectra, float *scores)
{
    Spectra weights;
    for (int channel = 0; channel < 3; channel++)
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            weights[channel][frequency] =
                (ts_frequency_radius(frequency) < TS_MIDDLE_BAND ? low_weight : 1) *
                (channel ? colour_weight : 1) / spectra[channel][frequency];
    for (int index = 0; index < count; index++) {
        double score = 0;
        for (int channel = 0; channel < 3; channel++)
            for (int frequency = 1; frequency < TS_FREQUENCIES; frequency++)
                score +=
                    (double)weights[channel][frequency] * cells[index].energies[channel][frequency];
        scores[index] = (float)fmin(score, 1e30) + TS_LEAST_VARIANCE;
    }
}

static Bin measure_bin(const TsCell *cells, int count, Spectra spectra)
{
    float scores[TS_MOST_CELLS / TS_NOISE_KNOTS], sorted[TS_MOST_CELLS / TS_NOISE_KNOTS];
    score_cells(cells, count, spectra, scores);
    qsort(memcpy(sorted, scores, count * sizeof *scores), count, sizeof *scores, rising);
    float low = quantile(sorted, count, low_quantile);
    float limit = fminf(flat_ratio * low, quantile(sorted, count, 0.5f));

    Bin bin = {.tightness = fminf(tight_ratio * low / quantile(sorted, count, 0.25f), 1)};
    for (int index = 0; index < count; index++) {
        bin.brightness += cells[index].brightness / (float)count;
        bin.flat_count += scores[index] <= limit;
        for (int channel = 0; scores[index] <= limit && channel < 3; channel++)
            for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
                bin.flat[channel][frequency] += cells[index].energies[channel][frequency];
    }
    for (int channel = 0; channel < 3; channel++) {
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            bin.flat[channel][frequency] = fminf(
                (bin.flat[channel][frequency] / (float)bin.flat_count + TS_LEAST_VARIANCE / 100) /
                    spectra[channel][frequency],
                1e30f);
        bin.levels[channel] =
            fmaxf(ts_band_mean(bin.flat[channel], TS_MIDDLE_BAND, INFINITY), 1e-30f);
    }
    return bin;
}

static float median_level(const Bin *bins, int count, int channel)
{
    float levels[TS_NOISE_KNOTS];
    for (int index = 0; index < count; index++)
        levels[index] = bins[index].levels[channel];
    qsort(levels, count, sizeof *levels, rising);
    return levels[(count - 1) / 2];
}

/* Gives the spectra the bins' mean shape, at the median's level, and makes the bins' levels
 * relative to that. Bins that look like texture count less. */
static void refine(Bin *bins, int count, Spectra spectra)
{
    double weights[TS_NOISE_KNOTS], total = 0, usual = median_level(bins, count, 0);
    for (int index = 0; index < count; index++)
        total += weights[index] = bins[index].flat_count * pow(bins[index].tightness, 2) /
                                  fmax(bins[index].levels[0] / usual, 1);
    for (int channel = 0; channel < 3; channel++) {
        float median = median_level(bins, count, channel);
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
            double shape = 0;
            for (int index = 0; index < count; index++)
                shape += weights[index] * bins[index].flat[channel][frequency] /
                         bins[index].levels[channel];
            spectra[channel][frequency] = (float)fmin(
                fmax(spectra[channel][frequency] * shape / total * median, TS_LEAST_VARIANCE / 100),
                TS_WILDEST * TS_WILDEST);
        }
        for (int index = 0; index < count; index++)
            bins[index].levels[channel] /= median;
    }
}

/* Strong noise makes an even floor, at every brightness. A high floor that does not is texture,
 * unless colour or another bin has it too. */
static void doubt_brightness(Bin *bins, int count, Spectra spectra)
{
    float unit = ts_band_mean(spectra[0], TS_MIDDLE_BAND, INFINITY), levels[TS_NOISE_KNOTS],
          believed[TS_NOISE_KNOTS];
    for (int index = 0; index < count; index++) {
        float level = bins[index].levels[0], colour = 0;
        for (int channel = 1; channel < 3; channel++)
            colour += bins[index].levels[channel] *
                      ts_band_mean(spectra[channel], TS_MIDDLE_BAND, INFINITY) / 2;
        believed[index] = fminf(
            level, fmaxf(colour / unit,
                         faint * faint / ts_band_mean(spectra[0], TS_LOW_BAND, TS_MIDDLE_BAND)));
        levels[index] = fmaxf(level * powf(bins[index].tightness, distrust), believed[index]);
    }
    for (int index = 0; index < count; index++) {
        float level = levels[index];
        float vouched = 0;
        for (int other = 0; other < count; other++) {
            float distance = (float)abs(index - other);
            level = fminf(level, levels[other] * powf(steepest_gain, distance));
            if (bins[other].tightness >= sure_tightness)
                vouched = fmaxf(vouched, levels[other] / powf(vouching_decay, distance));
        }
        bins[index].levels[0] =
            fmaxf(fmaxf(level, believed[index]), fminf(bins[index].levels[0], vouched));
    }
}

static void set_gains(const Bin *bins, int count, TsNoise *noise)
{
    for (int channel = 0; channel < 3; channel++) {
        float median = fmaxf(median_level(bins, count, channel), 1e-30f);
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            noise->spectrum[0][channel][frequency] *= median;
        for (int knot = 0; knot < TS_NOISE_KNOTS; knot++)
            noise->gains[channel][knot] =
                fminf(fmaxf(bins[ts_min(knot, count - 1)].levels[channel] / median, least_gain),
                      most_gain);
    }
    noise->knots[0] = bins->brightness;
    for (int knot = 1; knot < TS_NOISE_KNOTS; knot++) {
        float before = noise->knots[knot - 1], apart = 1e-3f * fabsf(before) + 1e-9f;
        noise->knots[knot] = fmaxf(bins[ts_min(knot, count - 1)].brightness, before + apart);
    }
}

void ts_find_floor(const TsCells *cells, TsNoise *noise)
{
    int count = ts_min(ts_max(cells->count / LEAST_CELLS_IN_BIN, 1), TS_NOISE_KNOTS);
    Bin bins[TS_NOISE_KNOTS] = {0};
    for (int channel = 0; channel < 3; channel++)
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            noise->spectrum[0][channel][frequency] = 1;
    for (int round = 0; round < ROUNDS; round++) {
        for (int index = 0; index < count; index++) {
            int first = index * cells->count / count, end = (index + 1) * cells->count / count;
            bins[index] = measure_bin(cells->at + first, end - first, noise->spectrum[0]);
        }
        refine(bins, count, noise->spectrum[0]);
    }
    doubt_brightness(bins, count, noise->spectrum[0]);
    set_gains(bins, count, noise);
}
