/* The Gaussian's error, and that of `ridges`, on the worst possible image, which random pictures
 * never come near.
 *
 * Walking a plan backwards from one output pixel gives the weight of every source pixel. Half the
 * L1 distance from the true weights is the largest error on any image from 0 to 1.
 */
#include <stdio.h>
#include <stdlib.h>

#include "core/stages/resample.h"
#include "tests/reference/reference.h"
#include "tests/support/settings.h"
#include "tests/support/trials.h"

/* The two axes' errors add up. What is left of 2.5e-4 is for float arithmetic. */
static const double most_error_per_axis = 1.2e-4;

static const double most_ridge_error = 1e-3 - 1e-5;

/* Over pixels `first` onwards of one axis. */
typedef struct {
    int first, count;
    double *weights;
} Line;

static Line line_new(int first, int count)
{
    return (Line){first, count, must_allocate((size_t)count, sizeof(double))};
}

static void spread_resample(TsResampleAxis axis, int output, double weight, const Line *input)
{
    TsResampleTaps taps = ts_resample_taps(axis, output);
    double total = 0;
    for (int tap = 0; tap < axis.tap_count; tap++)
        total += ts_spline(taps.start + (float)tap * taps.pitch);
    for (int tap = 0; tap < axis.tap_count; tap++)
        input->weights[taps.first + tap - input->first] +=
            weight * ts_spline(taps.start + (float)tap * taps.pitch) / total;
}

static void spread_taps(const TsTaps *taps, int output, double weight, const Line *input)
{
    for (int tap = 0; tap <= 2 * taps->radius; tap++)
        input->weights[output - taps->radius + tap - input->first] += weight * taps->weights[tap];
}

static const TsTaps *derivative(const TsDerivatives *taps, int order)
{
    return order == 0 ? &taps->value : order == 1 ? &taps->first : &taps->second;
}

/* These two free their `output`. */
static Line through_stage(const TsStage *stage, int order, Line output)
{
    TsRect rect = ts_stage_input_rect(stage, (TsRect){output.first, 0, output.count, 1});
    Line input = line_new(rect.x, rect.width);
    for (int index = 0; index < output.count; index++) {
        double weight = output.weights[index];
        if (stage->kind == TS_STAGE_POINTWISE || stage->kind == TS_STAGE_RIDGE)
            input.weights[index] = weight;
        else if (weight != 0 && stage->kind == TS_STAGE_SEPARABLE)
            spread_taps(&stage->separable.x, output.first + index, weight, &input);
        else if (weight != 0 && stage->kind == TS_STAGE_HESSIAN)
            spread_taps(derivative(&stage->hessian->x, order), output.first + index, weight,
                        &input);
        else if (weight != 0)
            spread_resample(stage->resample.x, output.first + index, weight, &input);
    }
    free(output.weights);
    return input;
}

static Line through_border(TsBorder border, int size, Line output)
{
    Line input = line_new(0, size);
    for (int index = 0; index < output.count; index++) {
        int source = border_source(border, output.first + index, size);
        if (source < size)
            input.weights[source] += output.weights[index];
    }
    free(output.weights);
    return input;
}

static Line source_weights(const TsPlan *plan, int order, int output)
{
    Line line = line_new(output, 1);
    line.weights[0] = 1;
    for (const TsNode *node = plan->graph.outputs[0]; node->home != TS_HOME_INPUT;) {
        line = through_stage(&node->stage, order, line);
        node = node->inputs[0];
        if (node->home != TS_HOME_TILE)
            line = through_border(node->border, node->size.width, line);
    }
    return line;
}

/* The Gaussian's difference of this order, times sigma to that power. */
static Kernel true_weights(double sigma, int order)
{
    const double differences[3][3] = {{0, 1, 0}, {0.5, 0, -0.5}, {1, -2, 1}};
    int radius = (int)ceil(8 * sigma) + 1;
    Kernel bell = kernel_gaussian(sigma, radius + 1), result = kernel_box(radius);
    for (int tap = 0; tap <= 2 * radius; tap++) {
        const double *three = bell.weights + tap, *by = differences[order];
        result.weights[tap] =
            pow(sigma, order) * (by[0] * three[0] + by[1] * three[1] + by[2] * three[2]);
    }
    free(bell.weights);
    return result;
}

/* Infinite if a weight is out of reach, or a mean's is negative. */
static double error_at(const TsPlan *plan, Kernel truth, double sigma, int order, int output)
{
    int size = ts_plan_source(plan).width;
    TsBorder border = plan->graph.inputs[0]->border;
    Line got = source_weights(plan, order, output), wanted = line_new(0, size + 1);
    kernel_fold(truth, border, output, size, wanted.weights);
    double above = 0, below = 0;
    for (int x = 0; x < size; x++) {
        int distance = abs(x - output);
        if (border == TS_BORDER_WRAP)
            distance = ts_min(distance, size - distance);
        if ((order == 0 && got.weights[x] < 0) || (got.weights[x] != 0 && distance > 6 * sigma + 1))
            above = INFINITY;
        double excess = got.weights[x] - wanted.weights[x];
        *(excess > 0 ? &above : &below) += fabs(excess);
    }
    free(got.weights);
    free(wanted.weights);
    return fmax(above, below);
}

static double worst_error(Case *test, double sigma, int order)
{
    enum { PLACES = 8 };
    double worst = 0;
    Kernel truth = true_weights(sigma, order);
    const TsPlan *plan = case_plan(test);
    int last = test->layer.width - 1;
    for (int place = 0; place < PLACES; place++) {
        int output = place < 2 ? place * last : random_int(&test->random, 0, last);
        worst = fmax(worst, error_at(plan, truth, sigma, order, output));
    }
    free(truth.weights);
    return worst;
}

/* A row of any length up to 20 sigma, with any border. */
static Case draw_row(const char *settings, double sigma, Random random)
{
    int width = (int)(random_chance(&random, 0.5) ? random_scale(&random, 1, 20 * sigma + 4)
                                                  : random_real(&random, 1, 20 * sigma + 4));
    Case test = case_with(settings_read(settings), (TsLayer){width, 1, {TS_F32, 1}});
    ts_set_number(&test.settings, "border", random_int(&random, 0, TS_BORDER_ZERO));
    test.random = random;
    return test;
}

/* Of one axis. */
static double gaussian_error(int number, Case *test)
{
    Random random = random_for(1, "weights", number);
    double sigma = random_scale(&random, 0.05, 1500);
    if (number % 4 == 0) /* where the grid's spacing changes */
        sigma = fmin(round(sigma * 2) / 2 + 1e-9 * random_int(&random, 0, 1), 1500);
    *test = draw_row("gaussian sigma-y=0", sigma, random);
    ts_set_number(&test->settings, "sigma-x", sigma);
    return worst_error(test, sigma, 0);
}

/* Of the widest scale, which the walk comes to. An eigenvalue is off by no more than xx and xy
 * together, and the weights of a first derivative have sizes that sum to 0.8, of a second to 1. */
static double ridge_error(int number, Case *test)
{
    Random random = random_for(1, "ridge weights", number);
    double sigma = random_scale(&random, 0.5, 50);
    if (number % 4 == 0) /* where the grid's spacing changes */
        sigma = 3.75 * random_int(&random, 2, 13) + 1e-9 * random_int(&random, 0, 1);
    int scales = number % 2 ? random_int(&random, 1, 8) : 1;
    double widest = sigma * pow(M_SQRT2, scales - 1);
    *test = draw_row("ridges light=stored", widest, random);
    ts_set_number(&test->settings, "sigma", sigma);
    ts_set_number(&test->settings, "scales", scales);
    return worst_error(test, widest, 0) + 2 * 0.8 * worst_error(test, widest, 1) +
           worst_error(test, widest, 2);
}

static bool stays_within(double most, double (*error_of)(int number, Case *test), int cases)
{
    int failed = 0;
    double worst = 0;
    for (int number = 0; number < cases; number++) {
        Case test;
        double error = error_of(number, &test);
        worst = fmax(worst, error);
        if (error > most && failed++ < 40) {
            printf("FAILED by %.3g on %d pixels: ", error, test.layer.width);
            settings_print(&test.settings);
            printf("\n");
        }
    }
    printf("%d of %d cases failed; the worst error is %.3g, of %.3g\n", failed, cases, worst, most);
    return failed == 0;
}

int main(int argc, char **argv)
{
    int cases = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 2000;
    bool passed = stays_within(most_error_per_axis, gaussian_error, cases);
    passed &= stays_within(most_ridge_error, ridge_error, cases / 2);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
