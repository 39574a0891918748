/* Graphs that are made of filters: a recipe's steps, several outputs, and a newcomer's filter. */
#include <stdio.h>

#include "core/arithmetic.h"
#include "core/planning.h"
#include "filters/filters.h"
#include "filters/parts/gaussian.h"
#include "filters/shared.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

static const TsBackend *backend;
static TsPlan plan;

static Case photograph(const char *settings, TsSample sample, int channels)
{
    Case test =
        case_with(settings_read(settings), (TsLayer){83, 61, {sample, channels, TS_CURVE_SRGB}});
    test.pattern = PATTERN_PHOTOGRAPH;
    test.cover = COVER_HOLES;
    test.tile = (TsSize){40, 32};
    return test;
}

static Image result_of(const Case *test, Image *source)
{
    Image result;
    TsError error;
    if (!CHECK(case_run(test, backend, source, &result, &error)))
        puts(error.message);
    return result;
}

/* Runs `plan`, and makes an image for each of its outputs. */
static void run_plan(const Image *source, const Image *second_source, Image *results)
{
    TsJob job = {.plan = &plan, .region = source->view.rect, .tile_size = {32, 40}};
    job.sources[0].memory = source->view;
    job.sources[1].memory = second_source->view;
    for (int port = 0; port < TS_MAX_OUTPUTS && plan.graph.outputs[port]; port++) {
        results[port] = image_new(job.region, plan.graph.outputs[port]->stage.output_format, 0);
        job.results[port].memory = results[port].view;
    }
    TsError error;
    if (!CHECK(run_on(backend, job, &error)))
        puts(error.message);
}

/* Over the first so many channels. */
static double difference(const Image *a, const Image *b, int channels)
{
    const TsView *view = &a->view;
    double most = 0;
    for (int y = 0; y < view->rect.height; y++)
        for (int x = 0; x < view->rect.width; x++)
            for (int c = 0; c < channels; c++)
                most = fmax(most, fabs(view_get(view, x, y, c) - view_get(&b->view, x, y, c)));
    return most;
}

static void one_graph_equals_step_after_step(const char *const lines[3], TsSample sample,
                                             int channels)
{
    Case test = photograph(lines[0], sample, channels);
    Image source = case_paint(&test), latest = source, together;
    TsSettings steps[3];
    for (int index = 0; index < 3; index++) {
        test.settings = steps[index] = settings_read(lines[index]);
        Image next = result_of(&test, &latest);
        if (index)
            image_free(&latest);
        latest = next;
    }
    CHECK(ts_plan_steps(steps, 3, test.layer, &plan, NULL));
    run_plan(&source, &source, &together);
    CHECK(!backend->device_calls || (last_report()->shortcuts & TS_SHORTCUT_RESIDENT));
    /* Integers are rounded between the steps, and a float's last bits depend on the tiles. */
    double off = difference(&latest, &together, channels);
    if (!CHECK(off <= (sample == TS_F32 ? 1e-5 : 0)))
        printf("  %s | %s | %s is off by %g\n", lines[0], lines[1], lines[2], off);
    image_free(&source);
    image_free(&latest);
    image_free(&together);
}

static void split_gives_low_and_high(const char *split, const char *smoothing, TsSample sample,
                                     int channels)
{
    int colours = ts_colour_channels(channels);
    Case test = photograph(smoothing, sample, channels);
    Image source = case_paint(&test), smooth = result_of(&test, &source), layers[2], derived;
    TsSettings settings = settings_read(split);
    CHECK(ts_plan_filter(&settings, test.layer, &plan, NULL) && plan.graph.output_count == 2);
    run_plan(&source, &source, layers);
    double code = sample == TS_F32 ? 1e-6 : 1.001 / sample_top(sample);
    CHECK(difference(&smooth, &layers[0], colours) <= code);

    int wrong = 0;
    for (int y = 0; y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++)
            for (int c = 0; c < channels; c++) {
                double own = view_get(&source.view, x, y, c),
                       low = view_get(&layers[0].view, x, y, c);
                double high = view_get(&layers[1].view, x, y, c);
                wrong += c < colours ? !(fabs(low + 2 * high - 1 - own) <= code)
                                     : low != own || high != (own > 0);
            }
    CHECK(wrong == 0);

    CHECK(ts_plan_derived(&settings, test.layer, &plan, NULL));
    run_plan(&source, &layers[0], &derived);
    CHECK(difference(&derived, &layers[1], channels) == 0);
    for (Image **image = (Image *[]){&source, &smooth, layers, layers + 1, &derived, NULL}; *image;
         image++)
        image_free(*image);
}

/* The manual's example. */
static TsPlane high_pass(const TsSettings *settings, TsPlane colour)
{
    double size = ts_get_real(settings, "size");
    return ts_offset(ts_subtract(colour, ts_blurred(colour, size, size)), 0.5);
}

static void a_new_filter_needs_no_back_end(const char *gaussian)
{
    static const TsParam size = {.key = "size", .type = TS_PARAM_REAL, .max = 500};
    static const TsFilter filter = {"high-pass", .params = {&size, &ts_border_param},
                                    .build = high_pass};
    Case test = photograph(gaussian, TS_F32, 4);
    double sigma = ts_get_real(&test.settings, "sigma-x");
    Image source = case_paint(&test), wanted = result_of(&test, &source);
    for (int y = 0; y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++)
            for (int c = 0; c < 4; c++)
                view_set(&wanted.view, x, y, c,
                         view_get(&source.view, x, y, c) +
                             (c < 3) * (0.5 - view_get(&wanted.view, x, y, c)));
    test.settings = ts_settings_initial(&filter);
    ts_set_number(&test.settings, "size", sigma);
    Image result = result_of(&test, &source);
    CHECK(difference(&wanted, &result, 4) < 1e-5);
    image_free(&source);
    image_free(&wanted);
    image_free(&result);
}

int main(int argc, char **argv)
{
    static const char *const recipes[][3] = {
        {"median radius=2 border=zero", "sharpen amount=3 border=wrap", "binomial border=mirror"},
        {"gaussian sigma-x=9 sigma-y=2", "box light=linear border=wrap", "canny"},
        {"canny border=mirror", "guided", "normal-map border=wrap"},
    };
    backend = backends_named(argc > 1 ? argv[1] : "cpu")[0];
    for (TsSample sample = TS_U8; sample <= TS_F32; sample++)
        for (int channels = 1; channels <= 4; channels++) {
            for (int recipe = 0; recipe < (channels < 3 ? 2 : 3); recipe++)
                one_graph_equals_step_after_step(recipes[recipe], sample, channels);
            split_gives_low_and_high(
                "split size=3", "gaussian sigma-x=3 sigma-y=3 light=perceptual", sample, channels);
            split_gives_low_and_high("split size=20 light=linear",
                                     "gaussian sigma-x=20 sigma-y=20 light=linear", sample,
                                     channels);
            split_gives_low_and_high("split size=4 method=median", "median radius=4", sample,
                                     channels);
        }
    a_new_filter_needs_no_back_end("gaussian sigma-x=2 sigma-y=2 light=stored");
    a_new_filter_needs_no_back_end("gaussian sigma-x=20 sigma-y=20 light=stored");
    return checks_exit_status();
}
