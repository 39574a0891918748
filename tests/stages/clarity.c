/* What clarity promises of texture, of edges and of highlights. */
#include <stdio.h>

#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { LENGTH = 2048, BREADTH = 3, MIDDLE = LENGTH / 2 };

/* A picture that changes along one axis. Each term is optional. */
typedef struct {
    double base;
    double wave, period;
    double step;         /* from `edge` on */
    int edge, thickness; /* if not 0, the step ends again */
    double grain;        /* uniform noise of this size */
} Scene;

typedef struct {
    double amount, range;
    const char *border;
    bool upright;
} Trial;

static const TsBackend *backend;

static double wave_at(Scene scene, int place)
{
    return scene.period ? scene.wave * sin(2 * M_PI * place / scene.period + 0.3) : 0;
}

static bool is_on_step(Scene scene, int place)
{
    return place >= scene.edge && (!scene.thickness || place < scene.edge + scene.thickness);
}

static void find_change(Trial trial, Scene scene, double change[LENGTH])
{
    char recipe[100];
    snprintf(recipe, sizeof recipe, "clarity amount=%g range=%g light=stored border=%s",
             trial.amount, trial.range, trial.border ? trial.border : "clamp");
    TsLayer layer = {
        trial.upright ? BREADTH : LENGTH, trial.upright ? LENGTH : BREADTH, {TS_F32, 1}};
    Case test = case_with(settings_read(recipe), layer);
    Image source = image_new(test.region, layer.format, 0), result;
    Random random = random_for(1, "grain", 0);
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++) {
            int place = trial.upright ? y : x;
            view_set(&source.view, x, y, 0,
                     scene.base + wave_at(scene, place) +
                         (is_on_step(scene, place) ? scene.step : 0) +
                         scene.grain * random_real(&random, -1, 1));
        }
    TsError error;
    if (!CHECK(case_run(&test, backend, &source, &result, &error)))
        puts(error.message);
    for (int place = 0; place < LENGTH; place++) {
        int x = trial.upright ? 1 : place, y = trial.upright ? place : 1;
        change[place] = view_get(&result.view, x, y, 0) - view_get(&source.view, x, y, 0);
    }
    image_free(&source);
    image_free(&result);
}

/* How much of the wave is added, over whole periods from `start`. */
static double added_wave(Scene scene, const double *change, int start)
{
    double along = 0, norm = 0;
    for (int place = start; place < start + 512; place++) {
        along += change[place] * wave_at(scene, place);
        norm += wave_at(scene, place) * wave_at(scene, place);
    }
    return along / norm;
}

static void check_within(Trial trial, const char *what, double found, double least, double most)
{
    if (!CHECK(found >= least && found <= most))
        printf("  amount %g, range %g, on %s: %s is %g, not %g to %g\n", trial.amount, trial.range,
               backend->device, what, found, least, most);
}

static void check_gain(Trial trial, Scene scene, int start)
{
    double change[LENGTH], wanted = 1 + trial.amount, slack = 0.15 * (wanted > 0 ? wanted : 1);
    find_change(trial, scene, change);
    check_within(trial, "the gain", 1 + added_wave(scene, change, start), wanted - slack,
                 wanted + slack);
}

static void texture_of_every_size_gains_alike(Trial trial, double base)
{
    for (int period = 4; period <= 256; period *= 2)
        check_gain(trial, (Scene){base, trial.range / 8, period}, MIDDLE - 256);
}

/* Where the scene is flat, in either direction. */
static double largest_halo(Trial trial, Scene scene)
{
    double change[LENGTH], largest = 0;
    find_change(trial, scene, change);
    for (int place = 0; place < LENGTH; place++)
        largest = fabs(change[place]) <= largest ? largest : fabs(change[place]);
    return largest;
}

/* The pyramid is anchored to the layer, so the edge's place matters. */
static void edges_get_no_halos(Trial trial, double base)
{
    trial.amount = 1;
    for (int edge = MIDDLE; edge < MIDDLE + 256; edge += 85) {
        Scene step = {base, .step = 4 * trial.range, .edge = edge}, line = step;
        line.thickness = 3;
        check_within(trial, "a step's halo", largest_halo(trial, step) / step.step, 0, 0.05);
        check_within(trial, "a line's halo", largest_halo(trial, line) / line.step, 0, 0.05);
    }
}

static void highlights_keep_their_height_and_texture(void)
{
    Trial trial = {1, 0.15};
    Scene window = {0.3, .step = 50, .edge = MIDDLE + 37};
    check_within(trial, "a highlight's halo", largest_halo(trial, window), 0, 0.03);
    window.wave = 0.02, window.period = 16;
    check_gain(trial, window, window.edge + 32);
    check_gain(trial, window, window.edge - 32 - 512);
}

/* Two tones in place of three would turn it over. */
static void strong_grain_does_not_weaken_what_lies_under_it(void)
{
    Trial trial = {1, 0.05};
    Scene plain = {0.5, .grain = 3 * trial.range}, wavy = plain;
    wavy.wave = 0.01, wavy.period = 128;
    double without[LENGTH], change[LENGTH];
    find_change(trial, plain, without);
    find_change(trial, wavy, change);
    check_within(trial, "the added wave",
                 added_wave(wavy, change, MIDDLE) - added_wave(wavy, without, MIDDLE), 0, 1);
}

static void wild_pixels_are_left_out(void)
{
    Trial trial = {1, 0.15};
    for (const double *wild = (double[]){INFINITY, 1e20, -1e20, 0}; *wild != 0; wild++) {
        Scene scene = {0.5, 0.02, 16, *wild, MIDDLE - 20, 1};
        check_gain(trial, scene, MIDDLE);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        Trial trial;
        double base;
    } cases[] = {
        {{0.5, 0.15}, 0.2},
        {{1, 0.02, "mirror", true}, 40},
        {{4, 0.5, "mirror"}, -3},
        {{-1, 0.15, "wrap", true}, 0.2},
    };
    for (const TsBackend *const *each = backends_named(argc > 1 ? argv[1] : "cpu"); *each; each++) {
        backend = *each;
        for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
            texture_of_every_size_gains_alike(cases[index].trial, cases[index].base);
            edges_get_no_halos(cases[index].trial, cases[index].base);
        }
        highlights_keep_their_height_and_texture();
        strong_grain_does_not_weaken_what_lies_under_it();
        wild_pixels_are_left_out();
        check_within((Trial){0, 0.15}, "the change",
                     largest_halo((Trial){0, 0.15}, (Scene){0.5, .grain = 0.1}), 0, 0);
    }
    return checks_exit_status();
}
