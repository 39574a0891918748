/* outside=ignore, for every filter that has it, against the reference on a layer whose alpha is
 * multiplied by the selection. */
#include <stdio.h>

#include "filters/filters.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { WIDTH = 96, HEIGHT = 40, SELECTED_WIDTH = 30 };

/* Soft, with holes, and far from the right edge. */
static Image paint_selection(TsLayer layer)
{
    Image selection = image_new(ts_layer_rect(layer), (TsFormat){layer.format.sample, 1}, 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double inside = fmin(fmax((SELECTED_WIDTH - x - y % 7) / 9.0, 0), 1);
            view_set(&selection.view, x, y, 0, (x / 4 + y / 3) % 5 ? inside : 0);
        }
    return selection;
}

static double alpha_of(const TsView *view, int x, int y)
{
    return ts_has_alpha(view->format.channels) ? view_get(view, x, y, view->format.channels - 1)
                                               : 1;
}

static Image paint_faded(const TsView *source, const TsView *selection)
{
    int colours = ts_colour_channels(source->format.channels);
    Image faded = image_new(source->rect, (TsFormat){TS_F32, colours + 1, source->format.curve}, 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c <= colours; c++)
                view_set(&faded.view, x, y, c,
                         c < colours ? view_get(source, x, y, c)
                                     : alpha_of(source, x, y) * view_get(selection, x, y, 0));
    return faded;
}

/* The colours that the reference gives where the faded layer shows, and the source's far from it.
 */
static double worst_error(const Case *test, const TsView *source, const TsView *faded,
                          const TsView *result)
{
    Case twin = *test;
    ts_set_number(&twin.settings, "outside", TS_OUTSIDE_USE);
    twin.layer.format = faded->format;
    Picture layer = working_values(&twin, faded);
    const Reference *reference = reference_find(test->settings.filter->name);
    Picture wanted = reference ? reference->formula(&test->settings, &layer, test->region)
                               : expectation_new(&twin, faded).wanted;
    double worst = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool shows = alpha_of(faded, x, y) > 0,
                 far = x == WIDTH - 1 && alpha_of(source, x, y) > 0;
            worst = alpha_of(result, x, y) == alpha_of(source, x, y) ? worst : INFINITY;
            for (int c = 0; (shows || far) && c < ts_colour_channels(layer.channels); c++) {
                double right = far ? view_get(source, x, y, c)
                                   : reference_to_stored(&test->settings, faded->format.curve,
                                                         picture_at(&wanted, x, y)[c]);
                double error = fabs(view_get(result, x, y, c) - right);
                worst = error <= worst ? worst : error;
            }
        }
    picture_free(&layer);
    picture_free(&wanted);
    return worst;
}

static void check_filter(const TsBackend *backend, const char *settings, TsFormat format)
{
    Case test = case_with(settings_read(settings), (TsLayer){WIDTH, HEIGHT, format});
    ts_set_number(&test.settings, "outside", TS_OUTSIDE_IGNORE);
    test.pattern = PATTERN_PHOTOGRAPH;
    test.cover = COVER_HOLES;
    test.tile = (TsSize){40, 24};
    Image source = case_paint(&test), result = case_new_result(&test);
    Image selection = paint_selection(test.layer),
          faded = paint_faded(&source.view, &selection.view);
    TsJob job = case_job(&test, &source, &result);
    job.sources[TS_SELECTION_PORT].memory = selection.view;
    TsError error = {""};
    double top = sample_top(format.sample), allowed = 1e-3 + (top ? 0.5 / top : 0);
    double worst = run_on(backend, job, &error)
                       ? worst_error(&test, &source.view, &faded.view, &result.view)
                       : INFINITY;
    if (!CHECK(worst <= allowed))
        printf("  %s, %d channels of sample %d, on %s: off by %g. %s\n", settings, format.channels,
               format.sample, backend->device, worst, error.message);
    for (Image **image = (Image *[]){&source, &result, &selection, &faded, NULL}; *image; image++)
        image_free(*image);
}

int main(int argc, char **argv)
{
    static const char *const jobs[] = {
        "gaussian",
        "gaussian sigma-x=8 sigma-y=9 border=mirror",
        "binomial",
        "box radius-x=9",
        "median",
        "median radius=5 percentile=20",
        "bilateral sigma-space=1.5",
        "guided",
        "denoise quality=fast noise=0.02",
        "lens radius=4",
        "lens radius=3 highlights=0.5",
        "depth-of-field radius=2 focus=0.6",
        "motion length=9 angle=30",
    };
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        CHECK(((*filter)->family == TS_FAMILY_SMOOTHING) ==
              (ts_param_index(*filter, "outside") >= 0));
    for (const TsBackend *const *backend = backends_named(argc > 1 ? argv[1] : "cpu"); *backend;
         backend++)
        for (size_t job = 0; job < sizeof jobs / sizeof *jobs; job++)
            for (TsSample sample = TS_U8; sample <= TS_F32; sample++)
                for (int channels = 1; channels <= 4; channels++)
                    check_filter(*backend, jobs[job], (TsFormat){sample, channels, TS_CURVE_SRGB});
    return checks_exit_status();
}
