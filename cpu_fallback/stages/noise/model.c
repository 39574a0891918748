/* See docs/methods/noise.md. */
#include "cpu_fallback/stages/noise/model.h"

/* Octave k is the variance at 4 / 2^k half waves to a block. */
enum { OCTAVES = TS_NOISE_LEVELS + 1 };

/* The flattest cells were also lucky. */
static const float luck = 1.07f;

/* Towards low frequencies, each octave's rise is the last one's to this power. */
static const float flattening = 0.55f;

/* A sensor's colours are as noisy as its brightness, and cameras only hide that at fine scales. */
static const float least_colour_share[OCTAVES] = {0, 0.1f, 0.3f, 0.7f, 1};

/* Noise whose middle band has this many times the variance of its high one has been through a
 * camera's processing, which leaves much more of it near detail than on the floor. */
static const float processed_ratio = 3;
static const float processed_brightness = 1.6f;
static const float processed_colour = 2.4f;

TsNoise ts_white_noise(float deviation)
{
    TsNoise noise = {.luma = deviation, .chroma = deviation};
    for (int channel = 0; channel < 3; channel++) {
        for (int level = 0; level < TS_NOISE_LEVELS; level++)
            for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
                noise.spectrum[level][channel][frequency] = deviation * deviation;
        for (int knot = 0; knot < TS_NOISE_KNOTS; knot++) {
            noise.knots[knot] = (float)knot;
            noise.gains[channel][knot] = 1;
        }
    }
    return noise;
}

static float high_band(const float *spectrum)
{
    return ts_band_mean(spectrum, TS_HIGH_BAND, INFINITY);
}

/* Where colour is as noisy as brightness at the finest scale, it is so at all, and it is the better
 * witness, since texture is mostly brightness. Rounding alone does not count as such noise. */
static void learn_from_colour(TsNoise *noise, bool blurred)
{
    const float finest_band = 7, rounding = 0.7f / 255, comparable = 0.5f, flat = 1.6f;
    float(*spectra)[TS_FREQUENCIES] = noise->spectrum[0], colour[TS_FREQUENCIES];
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        colour[frequency] = (spectra[1][frequency] + spectra[2][frequency]) / 2;
    float finest = ts_band_mean(colour, finest_band, INFINITY);
    /* What is left of a blurred picture passes for blotches, and what motion leaves for grain. */
    bool is_white = blurred && ts_band_mean(colour, TS_MIDDLE_BAND, finest_band) < flat * finest;
    bool is_alike = finest >= comparable * ts_band_mean(spectra[0], finest_band, INFINITY);
    if (finest < rounding * rounding || !(is_white || is_alike))
        return;
    memcpy(spectra[0], colour, sizeof colour);
    for (int knot = 0; knot < TS_NOISE_KNOTS; knot++)
        noise->gains[0][knot] = (noise->gains[1][knot] + noise->gains[2][knot]) / 2;
    for (int channel = 0; is_white && channel < 3; channel++)
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            spectra[channel][frequency] = finest;
}

static void find_octaves(const float *spectrum, float octaves[OCTAVES])
{
    const float steepest_rise = 16;
    octaves[0] = ts_band_mean(spectrum, TS_MIDDLE_BAND, TS_HIGH_BAND);
    octaves[1] = ts_band_mean(spectrum, TS_LOW_BAND, TS_MIDDLE_BAND);
    for (int k = 2; k < OCTAVES; k++)
        octaves[k] =
            octaves[k - 1] *
            powf(fminf(fmaxf(octaves[k - 1] / octaves[k - 2], 1), steepest_rise), flattening);
}

static void fill_levels(TsNoise *noise, int channel, const float octaves[OCTAVES])
{
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        float radius = ts_frequency_radius(frequency),
              *finest = &noise->spectrum[0][channel][frequency];
        /* Shading passes for noise at the lowest frequencies, and a block's mean is not measured.
         */
        if (radius < TS_LOW_BAND)
            *finest = frequency ? fmaxf(fminf(*finest, octaves[2]), channel ? octaves[1] : 0)
                                : octaves[2];
        float along = log2f(4 / fminf(fmaxf(radius, 1.5f), 8));
        for (int level = 1; level < TS_NOISE_LEVELS; level++)
            noise->spectrum[level][channel][frequency] =
                octaves[level] * powf(octaves[level + 1] / octaves[level], along);
    }
}

static float how_processed(float spectra[3][TS_FREQUENCIES])
{
    float middle = 0, high = 0;
    for (int channel = 0; channel < 3; channel++) {
        middle += ts_band_mean(spectra[channel], TS_MIDDLE_BAND, TS_HIGH_BAND);
        high += high_band(spectra[channel]);
    }
    return fminf(fmaxf(logf(middle / high) / logf(processed_ratio), 0), 1);
}

static float mean_variance(const TsNoise *noise, int channel)
{
    return ts_band_mean(noise->spectrum[0][channel], 0, INFINITY);
}

void ts_complete_noise(TsNoise *noise, int channels, bool blurred)
{
    learn_from_colour(noise, blurred);
    float processed = how_processed(noise->spectrum[0]), octaves[3][OCTAVES];
    for (int channel = 0; channel < channels; channel++) {
        for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
            noise->spectrum[0][channel][frequency] += TS_LEAST_VARIANCE / 100;
        find_octaves(noise->spectrum[0][channel], octaves[channel]);
        for (int k = 0; channel > 0 && k < OCTAVES; k++)
            octaves[channel][k] = fmaxf(octaves[channel][k], least_colour_share[k] * octaves[0][k]);
        fill_levels(noise, channel, octaves[channel]);
    }
    noise->luma = sqrtf(luck * mean_variance(noise, 0));
    noise->chroma =
        channels > 1 ? sqrtf(luck * (mean_variance(noise, 1) + mean_variance(noise, 2)) / 2) : 0;

    for (int channel = 0; channel < channels; channel++) {
        float factor =
            luck * (1 + processed * ((channel ? processed_colour : processed_brightness) - 1));
        for (int level = 0; level < TS_NOISE_LEVELS; level++)
            for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
                noise->spectrum[level][channel][frequency] *= factor;
    }
}
