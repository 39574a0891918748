#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/reference/canny.h"
#include "tests/support/accuracy.h"
#include "tests/support/run.h"

static const double gaussian_error = 2.5e-4, guided_error = 1e-4, step_error = 4e-3;
static const double plain_error = 1e-5, slice_error = 1e-4, pyramid_error = 1e-4;
static const double ridge_error = 1e-3, quotient_error = 1e-4;
static const double blurred_alpha_error = 0.05; /* at a sharp edge, where a PSNR judges colour */
static const double slope_error = 1e-3, peak_error = 1e-2, peak_noise = 3e-7;
static const double least_psnr = 48, least_small_psnr = 36, agreeing_psnr = 50;
static const double sampling_error = 0.5, speck_error = 5; /* of sigma-range */

/* Of the values' size. The first allows for the tensor cores, which keep 22 bits and round down in
 * two passes; the second also for the GPU's powers, whose error grows with the logarithm. */
static const double rounding_error = 5e-6, curve_error = 3e-5;

/* What a layer's working values make of the limits. */
typedef struct {
    double range;
    double rounding; /* comes on top of every limit */
    bool beyond_black_or_white;
} Extent;

Picture working_values(const Case *test, const TsView *source)
{
    int channels = source->format.channels;
    Picture layer = picture_new(source->rect, channels);
    for (int y = 0; y < source->rect.height; y++)
        for (int x = 0; x < source->rect.width; x++)
            for (int c = 0; c < channels; c++) {
                double value = view_get(source, x, y, c);
                if (c < ts_colour_channels(channels))
                    value = reference_to_working(&test->settings, source->format.curve, value);
                picture_at(&layer, x, y)[c] = value;
            }
    return layer;
}

/* Wild values must not excuse anything. */
static Extent extent_of(const Case *test, const TsView *source, const Picture *layer)
{
    const double wild = 1e7;
    double low = INFINITY, high = -INFINITY;
    bool fades_to_zero = setting_border(&test->settings) == TS_BORDER_ZERO;
    for (int y = 0; y < layer->rect.height; y++)
        for (int x = 0; x < layer->rect.width; x++) {
            const double *pixel = picture_at(layer, x, y);
            fades_to_zero |= pixel_alpha(pixel, layer->channels) < 1;
            for (int c = 0; c < ts_colour_channels(layer->channels); c++)
                if (fabs(view_get(source, x, y, c)) < wild) {
                    low = pixel[c] < low ? pixel[c] : low;
                    high = pixel[c] > high ? pixel[c] : high;
                }
        }
    double spread = fades_to_zero ? fmax(high, 0) - fmin(low, 0) : high - low;
    double size = fmax(fmax(high, -low), 1);
    bool curved = reference_to_working(&test->settings, source->format.curve, 0.5) != 0.5;
    return (Extent){fmax(spread, 1), (size - 1) * (curved ? curve_error : rounding_error),
                    low < 0 || high > 1};
}

static double limit(Extent extent, double share)
{
    return share * extent.range + extent.rounding;
}

double case_gain(const Case *test)
{
    const TsSettings *settings = &test->settings;
    if (case_is_of(test, "convolve"))
        return fmax(reference_convolve_gain(settings), 1);
    if (case_is_of(test, "deblur"))
        return 15; /* its inverse's most */
    /* A filter has at most one of these, and the others read as 0. */
    return fmax(1, fabs(setting_or_zero(settings, "gain")) + setting_or_zero(settings, "strength") +
                       setting_or_zero(settings, "amount"));
}

double case_rounding(const Case *test, const TsView *source)
{
    Picture layer = working_values(test, source);
    double rounding = extent_of(test, source, &layer).rounding * case_gain(test);
    picture_free(&layer);
    return rounding;
}

static double case_tolerance(const Case *test, Extent extent)
{
    if (case_is_of(test, "median"))
        return 0;
    if (case_is_of(test, "canny"))
        return plain_error; /* of black and white */
    if (case_is_of(test, "guided"))
        return limit(extent,
                     ts_get_real(&test->settings, "texture") > 0 ? gaussian_error : guided_error);
    if (case_is_of(test, "clarity"))
        return limit(extent, pyramid_error) * case_gain(test);
    if (case_is_of(test, "depth-of-field"))
        return limit(extent, slice_error);
    if (case_is_approximated(test))
        return step_error + extent.rounding;
    if (setting_is(&test->settings, "component", "direction"))
        return limit(extent, plain_error);
    if (case_is_of(test, "ridges"))
        return limit(extent, ridge_error) * case_gain(test);
    if (setting_is(&test->settings, "background", "gaussian"))
        return limit(extent, gaussian_error);
    if (setting_is(&test->settings, "mode", "divide"))
        return quotient_error;
    bool blurs = case_is_of(test, "gaussian") || setting_or_zero(&test->settings, "sigma") > 0;
    return limit(extent, blurs ? gaussian_error : plain_error) * case_gain(test);
}

static double alpha_tolerance(const Case *test)
{
    if (case_blur_psnr(test) > 0)
        return blurred_alpha_error;
    if (case_is_of(test, "depth-of-field"))
        return slice_error;
    return case_is_of(test, "gaussian") ? gaussian_error : plain_error;
}

/* 0 unless the case is judged by its PSNR. */
static double most_rms(const Case *test, Extent extent)
{
    if (filter_restores(test->settings.filter))
        return limit(extent, pow(10, -agreeing_psnr / 20)) + extent.rounding * case_gain(test);
    if (case_blur_psnr(test) > 0)
        return limit(extent, pow(10, -case_blur_psnr(test) / 20));
    if (!case_is_approximated(test) || test->pattern == PATTERN_STEP)
        return 0;
    const TsSettings *settings = &test->settings;
    double window = 2 * ceil(3 * ts_get_real(settings, "sigma-space")) + 1;
    double sigma_range = ts_get_real(settings, "sigma-range");
    bool tiny = (int64_t)test->layer.width * test->layer.height < 256;
    bool outnumbered = setting_border(settings) == TS_BORDER_ZERO &&
                       ts_min(test->layer.width, test->layer.height) < window;
    double rms = pow(10, -(tiny || outnumbered ? least_small_psnr : least_psnr) / 20);
    if (tiny && outnumbered)
        rms = speck_error * sigma_range;
    if (extent.beyond_black_or_white)
        rms += sampling_error * sigma_range;
    return rms + extent.rounding;
}

static double steepest(const Picture *slopes)
{
    double most = 0;
    for (int64_t index = 0; index < ts_rect_area(slopes->rect); index++)
        most = fmax(most, slopes->values[index * slopes->channels]);
    return most;
}

static void bracket_peaks(Expectation *expectation, const Picture *layer, Extent extent)
{
    const TsSettings *settings = &expectation->test->settings;
    if (!case_is_of(expectation->test, "canny"))
        return;
    double width = fmax(ts_get_real(settings, "sigma"), 1);
    Picture slopes = canny_slopes(settings, layer);
    Margin margin = {limit(extent, slope_error / width), limit(extent, slope_error / width)};
    if (expectation->test->pattern == PATTERN_PHOTOGRAPH)
        margin.peak =
            fmin(margin.peak, peak_error * steepest(&slopes) / width + limit(extent, peak_noise));
    expectation->sure_peaks = canny_peaks(&slopes, margin);
    expectation->possible_peaks = canny_peaks(&slopes, (Margin){-margin.slope, -margin.peak});
    picture_free(&slopes);
}

static Picture with_setting(const Case *test, const Picture *layer, const char *key, double number)
{
    TsSettings settings = test->settings;
    ts_set_number(&settings, key, number);
    return reference_find(settings.filter->name)->formula(&settings, layer, test->region);
}

static Picture direction_weights(const Case *test, const Picture *layer)
{
    if (!setting_is(&test->settings, "component", "direction"))
        return (Picture){0};
    Case unit_gain = *test;
    ts_set_number(&unit_gain.settings, "gain", 1);
    return with_setting(&unit_gain, layer, "component", TS_GRADIENT_MAGNITUDE);
}

/* Of a quotient whose divisor may be off by `error`. */
static double quotient_weight(double dividend, double divisor, double error)
{
    const double least_divisor = 1e-6;
    if (divisor + error < least_divisor)
        return 1;
    return divisor - error >= least_divisor ? (divisor - error) / (1 + fabs(dividend / divisor))
                                            : 0;
}

/* A Gaussian's limit holds before the division, and any other in proportion to the quotient. */
static Picture quotient_weights(const Expectation *expectation, const Picture *layer, Extent extent)
{
    const TsSettings *settings = &expectation->test->settings;
    if (!setting_is(settings, "mode", "divide"))
        return (Picture){0};
    TsRect rect = expectation->wanted.rect;
    bool blurs = setting_is(settings, "background", "gaussian");
    double error = case_tolerance(expectation->test, extent);
    Picture weights =
        blurs ? reference_background(settings, layer, rect) : picture_new(rect, layer->channels);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int c = 0; c < ts_colour_channels(layer->channels); c++) {
                double *weight = picture_at(&weights, x, y) + c;
                *weight = blurs ? quotient_weight(picture_at(layer, x, y)[c], *weight, error)
                                : 1 / fmax(fabs(picture_at(&expectation->wanted, x, y)[c]), 1);
            }
    return weights;
}

/* Either end is as likely as a quarter of all the places between. */
static int draw_place(Random *random, int size)
{
    return ts_min(ts_max(random_int(random, -size / 8, size - 1 + size / 8), 0), size - 1);
}

static void compute_sample(Expectation *expectation, const Picture *layer, int count)
{
    const Case *test = expectation->test;
    Formula *formula = reference_find(test->settings.filter->name)->formula;
    TsRect region = test->region;
    Random random = test->random;
    expectation->wanted = picture_new(region, layer->channels);
    expectation->known = must_allocate((size_t)ts_rect_area(region), sizeof(bool));
    for (int index = 0; index < count; index++) {
        int x = draw_place(&random, region.width), y = draw_place(&random, region.height);
        Picture pixel = formula(&test->settings, layer, (TsRect){region.x + x, region.y + y, 1, 1});
        memcpy(picture_at(&expectation->wanted, region.x + x, region.y + y), pixel.values,
               (size_t)pixel.channels * sizeof(double));
        expectation->known[y * region.width + x] = true;
        picture_free(&pixel);
    }
}

/* How many pixels the reference does in about a tenth of a second. */
static double affordable_pixels(const Case *test, const Reference *reference)
{
    if (!reference->window)
        return INFINITY;
    double window = reference->window(&test->settings), budget = 3e6 / test->layer.format.channels;
    if (case_is_of(test, "convolve"))
        return 8 * budget / window;
    if (case_is_of(test, "bilateral"))
        return fmax(budget / fmin(window, (double)test->layer.width * test->layer.height), 100);
    return fmax(budget / window, 6);
}

/* Where there is no formula: what the plainest instruction set makes of the layer in one tile. */
static Expectation expectation_of_agreement(const Case *test, const TsView *source)
{
    const TsBackend *const *plainest = backends_named("cpu");
    while (plainest[1])
        plainest++;
    Case whole = case_with(test->settings, test->layer);
    whole.tile = (TsSize){1 << 14, 1 << 14};
    Image result = case_new_result(&whole);
    TsError error;
    if (!run_on(*plainest, case_job(&whole, &(Image){*source}, &result), &error)) {
        printf("FAILED: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    Expectation expectation = expectation_like(test, source, &result.view, WITHIN_ROUNDING);
    image_free(&result);
    return expectation;
}

Expectation expectation_new(const Case *test, const TsView *source)
{
    if (filter_restores(test->settings.filter))
        return expectation_of_agreement(test, source);
    const Reference *reference = reference_find(test->settings.filter->name);
    Picture layer = working_values(test, source);
    Extent extent = extent_of(test, source, &layer);
    Expectation expectation = {test, case_tolerance(test, extent), alpha_tolerance(test)};
    double affordable = affordable_pixels(test, reference);
    if (affordable < (double)ts_rect_area(test->region))
        compute_sample(&expectation, &layer,
                       (int)fmin(affordable, case_is_of(test, "convolve") ? 400 : 2e4));
    else
        expectation.wanted = reference->formula(&test->settings, &layer, test->region);

    expectation.most_rms = most_rms(test, extent);
    bracket_peaks(&expectation, &layer, extent);
    double threshold = setting_or_zero(&test->settings, "threshold");
    for (int side = 0; case_is_of(test, "sharpen") && threshold > 0 && side < 2; side++)
        expectation.either[side] = with_setting(
            test, &layer, "threshold", threshold + (side ? 1 : -1) * limit(extent, gaussian_error));
    expectation.magnitude = direction_weights(test, &layer);
    expectation.weights = quotient_weights(&expectation, &layer, extent);
    picture_free(&layer);
    return expectation;
}

Expectation expectation_like(const Case *test, const TsView *source, const TsView *result,
                             Likeness likeness)
{
    Picture layer = working_values(test, source);
    Extent extent = extent_of(test, source, &layer);
    Expectation expectation = {test, 2 * case_tolerance(test, extent), 2 * alpha_tolerance(test),
                               working_values(test, result), .second_hand = true};
    if (likeness == WITHIN_ROUNDING) {
        expectation.tolerance =
            fmin(expectation.tolerance, limit(extent, plain_error) * case_gain(test));
        expectation.alpha_tolerance = plain_error;
        expectation.most_rms = filter_restores(test->settings.filter) ? most_rms(test, extent) : 0;
    } else {
        expectation.most_rms = 2 * most_rms(test, extent);
    }
    expectation.magnitude = direction_weights(test, &layer);
    expectation.weights = quotient_weights(&expectation, &layer, extent);
    bracket_peaks(&expectation, &layer, extent);
    picture_free(&layer);
    return expectation;
}

void expectation_free(Expectation *expectation)
{
    picture_free(&expectation->wanted);
    picture_free(&expectation->either[0]);
    picture_free(&expectation->either[1]);
    picture_free(&expectation->magnitude);
    picture_free(&expectation->weights);
    picture_free(&expectation->sure_peaks);
    picture_free(&expectation->possible_peaks);
    free(expectation->known);
}

bool case_matches_reference(const Case *test, const TsBackend *backend, Image source)
{
    Expectation expectation = expectation_new(test, &source.view);
    Image result;
    TsError error;
    bool matches = case_run(test, backend, &source, &result, &error) &&
                   expectation_is_met(&expectation, &result.view, &error);
    if (!matches) {
        printf("%s\n", error.message);
        case_print(test);
    }
    expectation_free(&expectation);
    image_free(&result);
    image_free(&source);
    return matches;
}
