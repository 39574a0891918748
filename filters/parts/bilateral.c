/* The weights are described in core/stages/bilateral.h.
 *
 * Sampling the window errs by a small share of sigma-range. So it can stand in wherever the grid
 * would need too many levels: there sigma-range is itself a small share of the values.
 */
#include "filters/parts/bilateral.h"

#include <math.h>

static const double golden_angle = 2.399963229728653;

/* Of a Gaussian cut off at three sigma, as the window is, over sigma squared. */
static const double window_variance = 0.973;

/* What interpolating between two nodes adds to a blur, in squared nodes. */
static const double tent_variance = 1.0 / 6;

/* Sets a bell's weights, by distance, and returns their variance. */
static double bell(float *weights, int radius, double sigma)
{
    double total = 1, moment = 0;
    weights[0] = 1;
    for (int distance = 1; distance <= radius; distance++) {
        weights[distance] = (float)exp(-distance * distance / (2 * sigma * sigma));
        total += 2.0 * weights[distance];
        moment += 2.0 * weights[distance] * distance * distance;
    }
    return moment / total;
}

/* A short bell is narrower than its sigma says, so sigma is found by bisection. */
static void fit_bell(float *weights, int radius, double variance)
{
    double low = 0.1, high = 10;
    while (high - low > 1e-4) {
        double sigma = (low + high) / 2;
        if (bell(weights, radius, sigma) < variance)
            low = sigma;
        else
            high = sigma;
    }
}

static void lay_cells(TsBilateralGrid *grid, double sigma, double sigma_range, int radius)
{
    /* Four cells to a sigma, or fewer where cells of a few pixels would be too dear. A narrow range
     * makes small changes, and can afford coarser ones. */
    grid->cell = (int)fmax(sigma / 4 + 0.5, 1.2 * sqrt(sigma));
    grid->cell = ts_max(grid->cell, sigma_range <= 0.1 ? 3 : 2);
    /* A pixel's influence ends space_radius + 1.5 cells less a pixel away, within the window. */
    grid->space_radius = ts_min((2 * (radius + 1) / grid->cell - 3) / 2, TS_GRID_MOST_SPACE_RADIUS);
    double area = grid->cell * grid->cell, cell_variance = (area - 1) / 12;
    fit_bell(grid->space_weights, grid->space_radius,
             (window_variance * sigma * sigma - cell_variance) / area - tent_variance);
}

static void lay_levels(TsBilateralGrid *grid, double sigma, TsSample sample)
{
    /* A wide range makes large changes, and so needs finer levels for the same error. In a large
     * window a speck is so outnumbered that even the bell's far tail moves it. */
    bool large = grid->cell >= 4;
    double width = fmin(fmax(sigma / (large ? 0.05 : 0.07), 1), 2.5); /* sigma, in levels */
    grid->levels_per_unit = (float)(width / sigma);
    grid->range_radius = (int)lround((large ? 4.8 : 3) * width);
    fit_bell(grid->range_weights, grid->range_radius, width * width - 2 * tent_variance);

    int needed = (int)(grid->levels_per_unit * 1.001f) + 2, margin = grid->range_radius + 1;
    int spare = TS_GRID_MOST_LEVELS - needed - 2 * margin;
    if (spare < 0)
        return;
    grid->levels = needed;
    if (sample != TS_U8 && sample != TS_U16) {
        int below_zero = margin + spare / 4; /* floats stray above 1 more than below 0 */
        grid->levels = TS_GRID_MOST_LEVELS;
        grid->margin = margin;
        grid->level_of_zero = (float)below_zero;
    }
}

/* Samples of equal weight, on a sunflower's spiral that is as dense as the Gaussian is high. */
static void scatter_samples(TsBilateral *filter, double sigma)
{
    double total = 2 * M_PI * sigma * sigma, beyond = exp(-4.5) * total;
    double each = (total - 1 - beyond) / (2 * TS_BILATERAL_SAMPLE_PAIRS);
    /* Few samples may be in range. Lest their noise take over, the centre counts as several. */
    filter->sample_log_weight = (float)log2(fmin(each, 0.5));
    for (int pair = 0; pair < TS_BILATERAL_SAMPLE_PAIRS; pair++) {
        double within = 1 + (2 * pair + 1) * each;
        double distance = sigma * sqrt(-2 * log(1 - within / total));
        double angle = pair * golden_angle / 2;
        filter->samples[pair][0] = (int16_t)lround(distance * cos(angle));
        filter->samples[pair][1] = (int16_t)lround(distance * sin(angle));
    }
}

TsPlane ts_bilateral(TsPlane colour, double sigma_space, double sigma_range)
{
    TsBilateral filter = {
        .radius = (int)ceil(3 * sigma_space),
        .range_scale = (float)(sqrt(M_LOG2E / 2) / sigma_range),
        .space_falloff = (float)(-M_LOG2E / (2 * sigma_space * sigma_space)),
    };
    if (!ts_bilateral_is_exact(&filter)) {
        scatter_samples(&filter, sigma_space);
        lay_cells(&filter.grid, sigma_space, sigma_range, filter.radius);
        lay_levels(&filter.grid, sigma_range, colour.node->stage.output_format.sample);
    }
    return ts_stage(
        colour, (TsStage){TS_STAGE_BILATERAL, filter.radius, filter.radius, .bilateral = filter});
}
