/* The Gaussian's error on the worst possible image, which random pictures never come near.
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

/* These two free their `output`. */
static Line through_stage(const TsStage *stage, Line output)
{
    TsRect rect = ts_stage_input_rect(stage, (TsRect){output.first, 0, output.count, 1});
    Line input = line_new(rect.x, rect.width);
    for (int index = 0; index < output.count; index++) {
        double weight = output.weights[index];
        if (stage->kind == TS_STAGE_POINTWISE)
            input.weights[index] = weight;
        else if (weight != 0 && stage->kind == TS_STAGE_SEPARABLE)
            spread_taps(&stage->separable.x, output.first + index, weight, &input);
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

static Line source_weights(const TsPlan *plan, int output)
{
    Line line = line_new(output, 1);
    line.weights[0] = 1;
    for (const TsNode *node = plan->graph.outputs[0]; node->home != TS_HOME_INPUT;) {
        line = through_stage(&node->stage, line);
        node = node->inputs[0];
        if (node->home != TS_HOME_TILE)
            line = through_border(node->border, node->size.width, line);
    }
    return line;
}

/* Infinite if a weight is negative or out of reach. */
static double error_at(const TsPlan *plan, Kernel truth, double sigma, int output)
{
    int size = ts_plan_source(plan).width;
    TsBorder border = plan->graph.inputs[0]->border;
    Line got = source_weights(plan, output), wanted = line_new(0, size + 1);
    kernel_fold(truth, border, output, size, wanted.weights);
    double above = 0, below = 0;
    for (int x = 0; x < size; x++) {
        int distance = abs(x - output);
        if (border == TS_BORDER_WRAP)
            distance = ts_min(distance, size - distance);
        if (got.weights[x] < 0 || (got.weights[x] != 0 && distance > 6 * sigma + 1))
            above = INFINITY;
        double excess = got.weights[x] - wanted.weights[x];
        *(excess > 0 ? &above : &below) += fabs(excess);
    }
    free(got.weights);
    free(wanted.weights);
    return fmax(above, below);
}

static double worst_error(Case *test)
{
    enum { PLACES = 8 };
    double sigma = ts_get_real(&test->settings, "sigma-x"), worst = 0;
    Kernel truth = kernel_gaussian(sigma, (int)ceil(8 * sigma));
    const TsPlan *plan = case_plan(test);
    int last = test->layer.width - 1;
    for (int place = 0; place < PLACES; place++) {
        int output = place < 2 ? place * last : random_int(&test->random, 0, last);
        worst = fmax(worst, error_at(plan, truth, sigma, output));
    }
    free(truth.weights);
    return worst;
}

static Case draw_case(int number)
{
    Random random = random_for(1, "weights", number);
    double sigma = random_scale(&random, 0.05, 1500);
    if (number % 4 == 0) /* where the grid's spacing changes */
        sigma = fmin(round(sigma * 2) / 2 + 1e-9 * random_int(&random, 0, 1), 1500);
    int width = (int)(random_chance(&random, 0.5) ? random_scale(&random, 1, 20 * sigma + 4)
                                                  : random_real(&random, 1, 20 * sigma + 4));
    Case test = case_with(settings_read("gaussian sigma-y=0"), (TsLayer){width, 1, {TS_F32, 1}});
    ts_set_number(&test.settings, "sigma-x", sigma);
    ts_set_number(&test.settings, "border", random_int(&random, 0, TS_BORDER_ZERO));
    test.random = random;
    return test;
}

int main(int argc, char **argv)
{
    int cases = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 2000, failed = 0;
    double worst = 0;
    for (int number = 0; number < cases; number++) {
        Case test = draw_case(number);
        double error = worst_error(&test);
        worst = fmax(worst, error);
        if (error > most_error_per_axis && failed++ < 40) {
            printf("FAILED by %.3g on %d pixels: ", error, test.layer.width);
            settings_print(&test.settings);
            printf("\n");
        }
    }
    printf("%d of %d cases failed; the worst error of one axis is %.3g\n", failed, cases, worst);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
