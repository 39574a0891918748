#include <stdlib.h>
#include <string.h>

#include "tests/support/accuracy.h"

static const double gaussian_error = 2.5e-4, guided_error = 1e-4, step_error = 4e-3;
static const double plain_error = 1e-5, least_psnr = 48;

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

/* 0 to 1, and as far beyond as the values go. Wild values must not excuse anything. */
static double input_range(const Picture *layer)
{
    const double wild = 100;
    double low = 0, high = 1;
    for (int64_t index = 0; index < ts_rect_area(layer->rect) * layer->channels; index++) {
        double value = layer->values[index];
        low = value < low && value > -wild ? value : low;
        high = value > high && value < wild ? value : high;
    }
    return high - low;
}

double case_gain(const Case *test)
{
    const TsSettings *settings = &test->settings;
    if (case_is_of(test, "convolve"))
        return fmax(reference_convolve_gain(settings), 1);
    /* A filter has at most one of these, and the others read as 0. */
    return fmax(1, ts_get_real(settings, "gain") + ts_get_real(settings, "strength") +
                       ts_get_real(settings, "amount"));
}

static double case_tolerance(const Case *test, const Picture *layer)
{
    if (case_is_of(test, "median"))
        return 0;
    if (case_is_of(test, "guided"))
        return guided_error;
    if (case_is_approximated(test))
        return step_error;
    if (setting_is(&test->settings, "component", "direction"))
        return plain_error;
    bool blurs = case_is_of(test, "gaussian") || ts_get_real(&test->settings, "sigma") > 0;
    return (blurs ? gaussian_error : plain_error) * input_range(layer) * case_gain(test);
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

Expectation expectation_new(const Case *test, const TsView *source)
{
    const Reference *reference = reference_find(test->settings.filter->name);
    Picture layer = working_values(test, source);
    Expectation expectation = {test, case_tolerance(test, &layer)};
    double affordable = affordable_pixels(test, reference);
    if (affordable < (double)ts_rect_area(test->region))
        compute_sample(&expectation, &layer,
                       (int)fmin(affordable, case_is_of(test, "convolve") ? 400 : 2e4));
    else
        expectation.wanted = reference->formula(&test->settings, &layer, test->region);

    if (case_is_approximated(test) && test->pattern != PATTERN_STEP)
        expectation.least_psnr = least_psnr;
    double threshold = ts_get_real(&test->settings, "threshold");
    for (int side = 0; threshold > 0 && side < 2; side++)
        expectation.either[side] =
            with_setting(test, &layer, "threshold",
                         threshold + (side ? 1 : -1) * gaussian_error * input_range(&layer));
    expectation.magnitude = direction_weights(test, &layer);
    picture_free(&layer);
    return expectation;
}

Expectation expectation_like(const Case *test, const TsView *source, const TsView *result,
                             Likeness likeness)
{
    Picture layer = working_values(test, source);
    double tolerance = 2 * case_tolerance(test, &layer);
    if (likeness == WITHIN_ROUNDING)
        tolerance = fmin(tolerance, plain_error * input_range(&layer) * case_gain(test));
    Expectation expectation = {test, tolerance, working_values(test, result), .second_hand = true};
    expectation.magnitude = direction_weights(test, &layer);
    if (case_is_approximated(test) && test->pattern != PATTERN_STEP && likeness == WITHIN_ACCURACY)
        expectation.least_psnr = least_psnr - 6;
    picture_free(&layer);
    return expectation;
}

void expectation_free(Expectation *expectation)
{
    picture_free(&expectation->wanted);
    picture_free(&expectation->either[0]);
    picture_free(&expectation->either[1]);
    picture_free(&expectation->magnitude);
    free(expectation->known);
}
