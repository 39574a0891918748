/* What denoise and deblur achieve on a generated scene whose truth is known, and what they make of
 * odd layers. bench/quality.py does the first on photographs. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { SIDE = 192 };

static const TsRect all = {0, 0, SIDE, SIDE};
static const TsBackend *backend;
static TsNoise measured; /* by the latest run */

/* Shading, discs, and a patch of fine stripes. */
static double scene_at(double x, double y, int channel)
{
    double value = 0.25 + 0.4 * x / SIDE + 0.04 * sin(y / 17 + channel);
    for (int disc = 0; disc < 6; disc++)
        if (hypot(x - (disc * 67 + 5) % SIDE, y - (disc * 41 + 12) % SIDE) < 9 + 3 * disc)
            value = 0.2 + 0.1 * disc + 0.06 * ((disc + channel) % 3);
    return value + (x > 120 && y > 140 ? 0.1 * sin(0.55 * x + 0.3 * y) : 0);
}

static Picture scene(TsRect rect, int channels)
{
    Picture picture = picture_new(rect, channels);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int c = 0; c < channels; c++)
                picture_at(&picture, x, y)[c] =
                    c < ts_colour_channels(channels) ? scene_at(x, y, c) : 1;
    return picture;
}

typedef struct {
    double deviation;
    double blotch;   /* the sigma of a blur of the noise, which makes it weaker too */
    bool by_photons; /* its variance goes with the value */
} Grain;

static void add_noise(Picture *picture, Grain grain)
{
    Random random = random_for(1, "grain", 0);
    Picture white = picture_new(picture->rect, picture->channels);
    int count = (int)ts_rect_area(picture->rect) * picture->channels;
    for (int i = 0; i < count; i++) {
        double length = sqrt(-2 * log(random_real(&random, 1e-9, 1)));
        white.values[i] = length * cos(random_real(&random, 0, 2 * M_PI));
    }
    Picture noise = picture_blur(&white, TS_BORDER_WRAP, grain.blotch, grain.blotch, white.rect);
    for (int i = 0; i < count; i++)
        if (i % picture->channels < ts_colour_channels(picture->channels))
            picture->values[i] += grain.deviation * noise.values[i] *
                                  (grain.by_photons ? sqrt(picture->values[i]) : 1);
    picture_free(&white);
    picture_free(&noise);
}

/* The stored values of the result. */
static Picture filtered(const char *line, const Picture *picture, TsSample sample, TsCurve curve)
{
    TsRect rect = picture->rect;
    Case test = case_with(settings_read(line),
                          (TsLayer){rect.width, rect.height, {sample, picture->channels, curve}});
    Image source = image_new(rect, test.layer.format, 0), result = case_new_result(&test);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            for (int c = 0; c < picture->channels; c++)
                view_set(&source.view, x, y, c, picture_at(picture, x, y)[c]);
    TsKeptGrids kept = {0};
    TsJob job = case_job(&test, &source, &result);
    job.kept = &kept;
    TsError error;
    if (!run_on(backend, job, &error)) {
        printf("FAILED: %s: %s\n", line, error.message);
        exit(EXIT_FAILURE);
    }
    measured = *kept_noise(&kept, job.plan);
    CHECK(last_report()->measured_noise == (ts_get_real(&test.settings, "noise") == 0));
    CHECK(!last_report()->measured_noise || last_report()->noise_luma == measured.luma);
    ts_kept_grids_clear(&kept);
    ts_set_number(&test.settings, "light", TS_LIGHT_STORED);
    Picture values = working_values(&test, &result.view);
    image_free(&source);
    image_free(&result);
    return values;
}

static double psnr(const Picture *picture, const Picture *truth)
{
    double squares = 0;
    int count = (int)ts_rect_area(truth->rect) * truth->channels;
    for (int i = 0; i < count; i++)
        squares += pow(picture->values[i] - truth->values[i], 2);
    return -10 * log10(squares / count);
}

/* In dB. It is NaN if any sample is. */
static double quality(const char *line, const Picture *spoilt, const Picture *truth,
                      TsSample sample, TsCurve curve)
{
    Picture result = filtered(line, spoilt, sample, curve);
    double after = psnr(&result, truth);
    printf("%s: %.2f dB, then %.2f; noise %.4f %.4f\n", line, psnr(spoilt, truth), after,
           measured.luma, measured.chroma);
    picture_free(&result);
    return after;
}

static double float_quality(const char *line, const Picture *spoilt, const Picture *truth)
{
    return quality(line, spoilt, truth, TS_F32, TS_CURVE_SRGB);
}

static void white_noise_is_measured_and_removed(int channels)
{
    Picture truth = scene(all, channels), noisy = scene(all, channels);
    add_noise(&noisy, (Grain){0.06});
    double given = float_quality("denoise noise=0.06", &noisy, &truth);
    double fast = float_quality("denoise quality=fast", &noisy, &truth);
    CHECK(fabs(measured.luma / 0.06 - 1) < 0.06);
    CHECK(channels == 1 || fabs(measured.chroma / 0.06 - 1) < 0.06);
    CHECK(fast > 36 && given > fast + 0.5);
    CHECK(float_quality("denoise", &noisy, &truth) > given - 0.3);
    picture_free(&truth);
    picture_free(&noisy);
}

static void a_cameras_noise_is_removed(void)
{
    Picture truth = scene(all, 3), blotchy = scene(all, 3), dark = scene(all, 3);
    add_noise(&blotchy, (Grain){0.12, 0.9, true});
    CHECK(quality("denoise", &blotchy, &truth, TS_U8, TS_CURVE_SRGB) > psnr(&blotchy, &truth) + 6);
    CHECK(measured.gains[1][TS_NOISE_KNOTS - 1] > 1.5 * measured.gains[1][0]);
    CHECK(quality("denoise quality=fast", &blotchy, &truth, TS_U16, TS_CURVE_SRGB) >
          psnr(&blotchy, &truth) + 5);

    for (int i = 0; i < SIDE * SIDE * 3; i++)
        dark.values[i] = truth.values[i] *= 0.002;
    add_noise(&dark, (Grain){0.006, 0, true});
    CHECK(quality("denoise", &dark, &truth, TS_F32, TS_CURVE_LINEAR) > psnr(&dark, &truth) + 12);
    picture_free(&truth);
    picture_free(&blotchy);
    picture_free(&dark);
}

static void clean_pictures_stay_clean(void)
{
    Picture truth = scene(all, 3), page = picture_new(all, 3);
    CHECK(quality("denoise", &truth, &truth, TS_U16, TS_CURVE_SRGB) > 60);
    for (int i = 0; i < SIDE * SIDE * 3; i++) {
        int x = i / 3 % SIDE, y = i / 3 / SIDE;
        page.values[i] = y % 16 > 7 || (x * x + 3 * y * x + y) % 7 > 2;
    }
    CHECK(quality("denoise", &page, &page, TS_U8, TS_CURVE_SRGB) == INFINITY);
    picture_free(&truth);
    picture_free(&page);
}

static void zero_leaves_that_part_alone(void)
{
    Picture noisy = scene((TsRect){0, 0, 64, 48}, 3);
    add_noise(&noisy, (Grain){0.05});
    Picture same_luma = filtered("denoise luma=0", &noisy, TS_F32, TS_CURVE_SRGB);
    Picture same_chroma = filtered("denoise chroma=0", &noisy, TS_F32, TS_CURVE_SRGB);
    double worst = 0;
    for (int i = 0; i < 64 * 48 * 3; i += 3) {
        const double *was = noisy.values + i, *a = same_luma.values + i,
                     *b = same_chroma.values + i;
        worst = fmax(worst, fabs(a[0] + a[1] + a[2] - was[0] - was[1] - was[2]));
        worst =
            fmax(worst, fabs(b[0] - b[1] - was[0] + was[1]) + fabs(b[2] - b[1] - was[2] + was[1]));
    }
    CHECK(worst < 1e-5 && psnr(&same_luma, &noisy) < 35 && psnr(&same_chroma, &noisy) < 35);
    picture_free(&noisy);
    picture_free(&same_luma);
    picture_free(&same_chroma);
}

static void odd_layers_give_sensible_results(const char *line)
{
    static const double wild[] = {NAN, INFINITY, -INFINITY, 1e30};
    TsRect small = {0, 0, 70, 50};
    Picture flat = picture_new(small, 4), spoilt = picture_new(small, 4),
            dot = scene((TsRect){0, 0, 1, 1}, 3);
    CHECK(float_quality(line, &flat, &flat) == INFINITY); /* fully transparent */
    CHECK(float_quality(line, &dot, &dot) > 100);

    for (int i = 0; i < 70 * 50 * 4; i++) {
        flat.values[i] = i % 4 == 3 ? 1 : 0.5;
        spoilt.values[i] = i % 4 < 3 && i % 397 < 9 ? wild[i / 397 % 4] : flat.values[i];
    }
    CHECK(float_quality(line, &spoilt, &flat) > 100);
    for (int i = 0; i < 70 * 50 * 4; i++)
        spoilt.values[i] = flat.values[i];
    add_noise(&spoilt, (Grain){0.1});
    CHECK(float_quality(line, &spoilt, &flat) > psnr(&spoilt, &flat) + 3);
    picture_free(&flat);
    picture_free(&spoilt);
    picture_free(&dot);
}

typedef struct {
    const char *kind;
    double size, angle, guess, least_gain;
} Blur;

/* The blurs as docs/filters.md has them, of the endless scene. */
static double blur_weight(Blur blur, int x, int y)
{
    if (*blur.kind == 'g')
        return exp(-(x * x + y * y) / (2 * blur.size * blur.size));
    if (*blur.kind == 'd')
        return fmin(fmax(blur.size + 0.5 - hypot(x, y), 0), 1);
    double sum = 0, angle = blur.angle * M_PI / 180;
    for (int step = 0; step < 1000; step++) {
        double along = blur.size * ((step + 0.5) / 1000 - 0.5);
        sum +=
            fmax(1 - fabs(x - along * cos(angle)), 0) * fmax(1 - fabs(y - along * sin(angle)), 0);
    }
    return sum;
}

static Picture blurred_scene(Blur blur)
{
    int reach = (int)((*blur.kind == 'g' ? 4 : 1) * blur.size) + 1;
    Picture wide = scene(ts_rect_grow(all, reach, reach), 3), result = picture_new(all, 3);
    double total = 0;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            double weight = blur_weight(blur, dx, dy);
            total += weight;
            for (int y = 0; weight > 1e-4 && y < SIDE; y++)
                for (int i = 0; i < SIDE * 3; i++)
                    picture_at(&result, 0, y)[i] += weight * picture_at(&wide, dx, y + dy)[i];
        }
    }
    for (int i = 0; i < SIDE * SIDE * 3; i++)
        result.values[i] /= total;
    picture_free(&wide);
    return result;
}

static void blur_is_undone(Blur blur)
{
    Picture truth = scene(all, 3), blurred = blurred_scene(blur);
    add_noise(&blurred, (Grain){1.0 / 255});
    char line[128];
    snprintf(line, sizeof line, "deblur light=stored blur=%s size=%g angle=%g", blur.kind,
             blur.size * blur.guess, blur.angle);
    CHECK(quality(line, &blurred, &truth, TS_U8, TS_CURVE_SRGB) >
          psnr(&blurred, &truth) + blur.least_gain);
    picture_free(&truth);
    picture_free(&blurred);
}

static void a_sharp_picture_is_not_made_to_ring(void)
{
    Picture truth = scene(all, 3), grainy = scene(all, 3);
    add_noise(&grainy, (Grain){1.0 / 255});
    CHECK(quality("deblur", &grainy, &truth, TS_U8, TS_CURVE_SRGB) > 40);
    picture_free(&truth);
    picture_free(&grainy);
}

int main(int argc, char **argv)
{
    static const Blur blurs[] = {
        {"gaussian", 0.5, 0, 1, 5},
        {"gaussian", 1.6, 0, 1, 4},
        {"gaussian", 1.6, 0, 0.85, 0.5},
        {"gaussian", 1.6, 0, 1.15, 0.5},
        {"gaussian", 4, 0, 1, 1},
        {"gaussian", 6, 0, 1, 1},
        {"disc", 1.5, 0, 1, 6},
        {"disc", 4, 0, 1, 6},
        {"disc", 7, 0, 1, 6},
        {"disc", 14, 0, 1, 2},
        {"disc", 21, 0, 1, 2},
        {"motion", 3, 90, 1, 6},
        {"motion", 15, 0, 1, 6},
        {"motion", 15, -30, 1, 6},
        {"motion", 50, 70, 1, 3},
    };
    backend = backends_named(argc > 1 ? argv[1] : "cpu")[0];
    white_noise_is_measured_and_removed(1);
    white_noise_is_measured_and_removed(3);
    a_cameras_noise_is_removed();
    clean_pictures_stay_clean();
    zero_leaves_that_part_alone();
    odd_layers_give_sensible_results("denoise");
    odd_layers_give_sensible_results("denoise quality=fast noise=0.1");
    odd_layers_give_sensible_results("deblur light=stored");
    a_sharp_picture_is_not_made_to_ring();
    for (size_t index = 0; index < sizeof blurs / sizeof *blurs; index++)
        blur_is_undone(blurs[index]);
    return checks_exit_status();
}
