#include <math.h>
#include <stdlib.h>

#include "tests/reference/formulas.h"

typedef struct {
    const Picture *layer;
    TsBorder border;
    int radius;
    bool circle;
} Window;

double median_window(const TsSettings *settings)
{
    return pow(2 * ts_get_real(settings, "radius") + 1, 2);
}

/* Hoare's selection. */
static double sample_of_rank(double *samples, int count, int rank)
{
    for (int left = 0, right = count - 1; left < right;) {
        double pivot = samples[rank];
        int low = left, high = right;
        while (low <= high) {
            while (samples[low] < pivot)
                low++;
            while (samples[high] > pivot)
                high--;
            if (low <= high) {
                double swapped = samples[low];
                samples[low++] = samples[high];
                samples[high--] = swapped;
            }
        }
        left = high < rank ? low : left;
        right = rank < low ? high : right;
    }
    return samples[rank];
}

static int gather(const Window *window, int x, int y, int channel, double *samples)
{
    int radius = window->radius, channels = window->layer->channels, count = 0;
    bool is_colour = channel < ts_colour_channels(channels);
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            if (window->circle && dx * dx + dy * dy > (radius + 0.5) * (radius + 0.5))
                continue;
            const double *pixel =
                picture_extended_at(window->layer, window->border, x + dx, y + dy);
            if (!isnan(pixel[channel]) && !(is_colour && pixel_alpha(pixel, channels) == 0))
                samples[count++] = pixel[channel];
        }
    return count;
}

Picture picture_percentile(const Picture *layer, TsBorder border, int radius, bool circle,
                           double percentile, TsRect region)
{
    Window window = {layer, border, radius, circle};
    size_t side = 2 * (size_t)radius + 1;
    double *samples = must_allocate(side * side, sizeof(double));
    Picture result = picture_new(region, layer->channels);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < layer->channels; c++) {
                int count = gather(&window, x, y, c, samples);
                /* Dividing last keeps an exact half exact. */
                int rank = (int)floor(percentile * (count - 1) / 100 + 0.5);
                picture_at(&result, x, y)[c] = count ? sample_of_rank(samples, count, rank) : NAN;
            }
    free(samples);
    return result;
}

static void keep_near(const double *own, double *median, int channels, double threshold)
{
    bool uncovered = pixel_alpha(own, channels) == 0 && fabs(median[channels - 1]) > threshold;
    for (int c = 0; c < channels && !uncovered; c++)
        if (fabs(own[c] - median[c]) <= threshold)
            median[c] = own[c];
}

Picture reference_median(const TsSettings *settings, const Picture *layer, TsRect region)
{
    const double rounding = 1e-12; /* so that a whole number of codes is no more than itself */
    double threshold = ts_get_real(settings, "threshold");
    Picture result = picture_percentile(
        layer, setting_border(settings), ts_get_int(settings, "radius"),
        setting_is(settings, "shape", "circle"), ts_get_real(settings, "percentile"), region);
    for (int y = region.y; threshold > 0 && y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            keep_near(picture_at(layer, x, y), picture_at(&result, x, y), layer->channels,
                      threshold + rounding);
    return result;
}
