/* The contract's worked values, on the product and on the reference. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/accuracy.h"
#include "tests/support/settings.h"
#include "tests/support/trials.h"

#define BOX "box radius-x=1 radius-y=0 "
#define GUIDED "guided radius=1 epsilon=1 light=stored border=wrap "
#define TOP_HAT "high-pass size=1 offset=0 light=stored background="
#define FREE INFINITY /* a result that the contract does not state */

static const TsFormat grey8 = {TS_U8, 1, TS_CURVE_SRGB}, rgba8 = {TS_U8, 4, TS_CURVE_SRGB};
static const TsFormat grey_alpha8 = {TS_U8, 2, TS_CURVE_SRGB};
static const TsFormat real = {TS_F32, 1, TS_CURVE_LINEAR};

/* One row of pixels, in codes if they are integers. */
typedef struct {
    const char *settings;
    const TsFormat *format;
    int width;
    double input[8], result[8];
    double tolerance;
} Example;

static const Example examples[] = {
    {BOX, &rgba8, 2, {255, 0, 0, 255, 0, 255, 0, 0}, {255, 0, 0, 170, 255, 0, 0, 85}},
    {BOX "light=linear", &grey8, 2, {0, 255}, {156, 213}},
    {BOX "light=stored", &grey8, 2, {0, 255}, {85, 170}},
    {BOX "light=stored border=wrap", &grey8, 4, {9, 0, 0, 0}, {3, 3, 0, 3}},
    {"gradient component=x light=stored border=wrap offset=0",
     &real,
     4,
     {0, 1, 0, -1},
     {1, 0, -1, 0}},
    {"gaussian sigma-x=1500 sigma-y=1500 light=stored border=wrap",
     &real,
     2,
     {0, 1},
     {0.5, 0.5},
     1e-6},
    {"median radius=1", &real, 3, {1.5001, 1.5003, 1.5002}, {1.5001F, 1.5002F, 1.5002F}},
    {BOX "light=stored", &real, 6, {1, 1, NAN, 1, 1, 1}, {1, NAN, NAN, NAN, 1, 1}, 1e-6},
    {BOX "light=stored", &real, 5, {1e8, 1, 1, 1, 1}, {FREE, FREE, 1, 1, 1}, 1e-6},
    {"median radius=128", &grey8, 4, {200, 200, 200, 200}, {200, 200, 200, 200}},
    {"convolve divisor=1 kernel=1 2 3", &real, 3, {0, 1, 0}, {3, 2, 1}, 1e-6},
    {"gradient operator=smooth5 light=stored", &grey8, 4, {0, 0, 104, 104}, {26, 104, 104, 26}},

    /* What the contract's text states beside its table. */
    {"binomial", &grey8, 3, {0, 2, 0}, {1, 1, 1}}, /* halves round up */
    {"binomial radius=2 border=mirror", &grey8, 4, {0, 16, 0, 0}, {8, 7, 4, 2}},
    {BOX "light=stored border=zero", &grey8, 2, {9, 0}, {3, 3}},
    {BOX "light=stored step-x=3", &grey8, 4, {3, 6, 9, 30}, {6, 6, 6, 23}},
    {"median radius=1", &real, 3, {2, NAN, 1}, {2, 2, 1}},
    {"median radius=1 percentile=0", &grey8, 4, {5, 3, 9, 8}, {3, 3, 3, 8}},
    {"gradient component=direction light=stored", &real, 4, {1, 0, 0, 0}, {0.5, 0.5, 0, 0}, 1e-5},
    {"laplacian light=stored", &real, 3, {0, 1, 0}, {0.625, 0.25, 0.625}, 1e-6},
    {"laplacian gain=-1 light=stored", &real, 3, {0, 1, 0}, {0.375, 0.75, 0.375}, 1e-6},
    /* The blur is the mean, from which luma differs by 35.76. */
    {"sharpen channels=luma sigma=200 amount=1 border=wrap",
     &rgba8,
     2,
     {100, 100, 100, 255, 100, 200, 100, 255},
     {64, 64, 64, 255, 136, 236, 136, 255}},
    {"normal-map strength=1 invert=true",
     &rgba8,
     2,
     {0, 0, 0, 255, 255, 255, 255, 255},
     {218, FREE, 218, 255, 218, FREE, 218, 255}},
    /* Each window has the variance 2, so a is 2/3, and the plain filter takes away 4/9. */
    {GUIDED "amount=0.75", &real, 2, {0, 3}, {1.0 / 3, 8.0 / 3}, 1e-4},
    {GUIDED "texture=20", &real, 2, {0, 3}, {0, 3}, 1e-4},
    {"canny sigma=0", &grey8, 4, {0, 0, 255, 255}, {0, 255, 0, 0}}, /* the left one stays */
    {"convolve kernel=-1 1", &real, 3, {0, 1, 3}, {0, 1, 2}, 1e-6}, /* centred on its second cell */
    {"convolve kernel=-1 0 1", &real, 3, {0, 1, 3}, {1, 3, 2}, 1e-6}, /* nor is it clipped */
    {"median radius=1 threshold=0.2", &grey8, 7, {9, 60, 9, 9, 61, 9, 8}, {9, 60, 9, 9, 9, 9, 8}},
    {"median radius=1 threshold=0.5", &real, 4, {0.25, NAN, 0.25, 0.5}, {0.25, 0.25, 0.25, 0.5}},
    /* A hole that is filled does not show its own colour, however near that is. */
    {"median radius=1 threshold=0.5",
     &grey_alpha8,
     3,
     {9, 255, 7, 0, 9, 255},
     {9, 255, 9, 255, 9, 255}},
    {TOP_HAT "dark", &grey8, 8, {5, 9, 5, 5, 7, 7, 7, 5}, {0, 4, 0, 0, 0, 0, 0, 0}},
    {TOP_HAT "dark", &grey8, 4, {1, 2, 3, 4}, {0, 0, 0, 0}}, /* the border comes first */
    {TOP_HAT "dark", &real, 5, {1, 3, NAN, 1, 1}, {0, 2, NAN, 0, 0}},
    {TOP_HAT "dark",
     &grey_alpha8,
     4,
     {5, 255, 9, 255, 0, 0, 5, 9},
     {0, 255, 4, 255, FREE, 0, 0, 9}},
    {TOP_HAT "light mode=divide", &grey8, 4, {200, 40, 200, 200}, {255, 51, 255, 255}},
    {TOP_HAT "median mode=divide", &real, 4, {0, 3, 0, 0}, {1, 1, 1, 1}},
    {"high-pass background=dark size=1",
     &grey8,
     6,
     {3, 4, 3, 200, 3, 3},
     {128, 129, 128, 255, 128, 128}},
    /* G(0.5) weighs 0.786571, 0.106451 and 0.000264, and so xx is -1.360240 on a line. */
    {"ridges sigma=0.5 gain=1 light=stored",
     &real,
     5,
     {0, 0, 1, 0, 0},
     {0, 0, 0.34006, 0, 0},
     1e-5},
    {"ridges sigma=0.5 gain=1 light=stored polarity=dark",
     &real,
     3,
     {1, 0, 1},
     {0, 0.34006, 0},
     1e-5},
    {0},
};

static double scale(const Example *example)
{
    return fmax(sample_top(example->format->sample), 1);
}

static bool gives_result(const Example *example, const TsView *result, TsError *error)
{
    int channels = example->format->channels;
    for (int index = 0; index < example->width * channels; index++) {
        double got = view_get(result, index / channels, 0, index % channels);
        double wanted = example->result[index] / scale(example);
        if (isnan(wanted) ? !isnan(got)
                          : wanted != FREE && !(fabs(got - wanted) <= example->tolerance))
            return ts_fail(error, "sample %d is %.9g, not %.9g", index, got * scale(example),
                           example->result[index]);
    }
    return true;
}

static Image run_reference(const Case *test, const Image *source)
{
    Expectation expectation = expectation_new(test, &source->view);
    Image result = case_new_result(test);
    TsFormat format = result.view.format;
    for (int x = 0; x < test->layer.width; x++)
        for (int c = 0; c < format.channels; c++) {
            double value = picture_at(&expectation.wanted, x, 0)[c];
            if (c < ts_colour_channels(format.channels))
                value = reference_to_stored(&test->settings, format.curve, value);
            view_set(&result.view, x, 0, c, value);
        }
    expectation_free(&expectation);
    return result;
}

static bool try_example(const Example *example, const TsBackend *const *backends, TsError *error)
{
    int channels = example->format->channels;
    Case test =
        case_with(settings_read(example->settings), (TsLayer){example->width, 1, *example->format});
    Image source = image_new(test.region, test.layer.format, 0);
    for (int index = 0; index < example->width * channels; index++)
        view_set(&source.view, index / channels, 0, index % channels,
                 example->input[index] / scale(example));

    Image result = run_reference(&test, &source);
    bool passed = gives_result(example, &result.view, error) || blame("the reference", error);
    for (; passed && *backends; backends++) {
        image_free(&result);
        passed = (case_run(&test, *backends, &source, &result, error) &&
                  gives_result(example, &result.view, error)) ||
                 blame((*backends)->device, error);
    }
    image_free(&result);
    image_free(&source);
    return passed;
}

int main(int argc, char **argv)
{
    const TsBackend *const *backends = backends_named(argc > 1 ? argv[1] : "cpu");
    int failed = 0;
    for (const Example *example = examples; example->settings; example++) {
        TsError error;
        if (!try_example(example, backends, &error)) {
            printf("FAILED %s: %s\n", example->settings, error.message);
            failed++;
        }
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
