/* The pixels of a case's layer. */
#include "tests/reference/reference.h"
#include "tests/support/case.h"

enum { DISCS = 14, HOLES = 4 };

typedef struct {
    double x, y, radius;
    double colour[3];
} Disc;

typedef struct {
    const Case *test;
    Random random;
    Disc discs[DISCS]; /* the first few also cut the holes */
    double angle, low, high;
} Scene;

static void draw_step(Scene *scene)
{
    /* Higher than ten times a bilateral's sigma-range even after rounding, and the only step. */
    const TsSettings *settings = &scene->test->settings;
    double least = fmin(10 * setting_or_zero(settings, "sigma-range") + 0.06, 1);
    double height = random_scale(&scene->random, least, 1);
    if (setting_border(settings) != TS_BORDER_ZERO)
        scene->low = random_real(&scene->random, 0, 1 - height);
    scene->high = scene->low + height;
    scene->angle = random_real(&scene->random, 0, 2 * M_PI);
}

static Scene draw_scene(const Case *test)
{
    Scene scene = {test, test->random};
    Random *random = &scene.random;
    for (Disc *disc = scene.discs; disc < scene.discs + DISCS; disc++) {
        disc->x = random_real(random, 0, test->layer.width);
        disc->y = random_real(random, 0, test->layer.height);
        disc->radius = random_real(random, 0.03, 0.15) * (test->layer.width + test->layer.height);
        for (int c = 0; c < 3; c++)
            disc->colour[c] = random_real(random, 0.12, 0.88);
    }
    draw_step(&scene);
    return scene;
}

/* From 1 inside to 0 outside, over a pixel and a half. */
static double disc_cover(const Disc *disc, int x, int y)
{
    double dx = x - disc->x, dy = y - disc->y;
    double depth = (disc->radius - sqrt(dx * dx + dy * dy)) / 1.5;
    return depth < 0 ? 0 : depth > 1 ? 1 : depth;
}

static double photograph(Scene *scene, int x, int y, int channel)
{
    double value = 0.45;
    for (const Disc *disc = scene->discs; disc < scene->discs + DISCS; disc++)
        value += disc_cover(disc, x, y) * (disc->colour[channel] - value);
    return value + 0.08 * sin(x * 0.07 + channel + 2 * sin(y * 0.05 + scene->angle)) +
           random_real(&scene->random, -0.02, 0.02);
}

static double step(const Scene *scene, int x, int y)
{
    const Case *test = scene->test;
    double side = (x - test->layer.width / 2.0) * cos(scene->angle) +
                  (y - test->layer.height / 2.0) * sin(scene->angle);
    return reference_to_stored(&test->settings, test->layer.format.curve,
                               side < 0 ? scene->low : scene->high);
}

static double colour(Scene *scene, int x, int y, int channel)
{
    switch (scene->test->pattern) {
    case PATTERN_PHOTOGRAPH:
        return photograph(scene, x, y, channel);
    case PATTERN_STEP:
        return step(scene, x, y);
    case PATTERN_FEW_LEVELS:
        return random_chance(&scene->random, 0.1) ? random_int(&scene->random, 0, 3) / 3.0
                                                  : (x / 7 + y / 5 + channel) % 3 / 2.0;
    case PATTERN_HDR:
        return random_real(&scene->random, -0.5, 2);
    case PATTERN_FLAT:
        return scene->discs[0].colour[channel];
    default:
        return random_real(&scene->random, 0, 1);
    }
}

static double lifted(const Case *test, double colour)
{
    return test->offset + (test->scale ? test->scale : 1) * colour;
}

static double alpha(Scene *scene, int x, int y)
{
    if (scene->test->cover == COVER_OPAQUE)
        return 1;
    if (scene->test->pattern == PATTERN_FLAT)
        return scene->discs[1].colour[0];
    if (scene->test->cover == COVER_MIXED)
        return fmin(fmax(random_real(&scene->random, -0.2, 1.2), 0), 1);
    double left = 1;
    for (const Disc *hole = scene->discs; hole < scene->discs + HOLES; hole++)
        left *= 1 - disc_cover(hole, x, y);
    return left;
}

Image case_paint(const Case *test)
{
    TsLayer layer = test->layer;
    Image image =
        image_new((TsRect){0, 0, layer.width, layer.height}, layer.format, test->source_padding);
    Scene scene = draw_scene(test);
    int colours = ts_colour_channels(layer.format.channels);
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++)
            for (int c = 0; c < layer.format.channels; c++)
                view_set(&image.view, x, y, c,
                         c < colours ? lifted(test, colour(&scene, x, y, c)) : alpha(&scene, x, y));
    return image;
}
