/* test-noise-stages BACKEND [CASES]: each stage of denoise and deblur alone, on random planes and
 * in random tiles, against its definition in doubles. */
#include <stdio.h>
#include <stdlib.h>

#include "core/arithmetic.h"
#include "core/schedule.h"
#include "filters/parts/kernel.h"
#include "filters/parts/noise.h"
#include "tests/reference/blocks.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

typedef struct {
    Random random;
    TsPlan plan;
    Image images[2]; /* the input and its guide */
    Picture pictures[2];
    TsPlane planes[2];
    TsBorder border;
    TsJob job;
} Trial;

/* Stripes and a ramp. The noise is blotchy along the rows, and grows with the brightness. */
static void paint(Trial *trial, int port, double noise)
{
    Picture *picture = &trial->pictures[port];
    double blotches[3] = {0};
    for (int y = 0; y < picture->rect.height; y++) {
        for (int x = 0; x < picture->rect.width; x++) {
            for (int c = 0; c < picture->channels; c++) {
                double value = 0.2 + 0.01 * y + 0.15 * (sin(0.3 * x + 0.2 * y + c) > 0.5);
                blotches[c] = 0.5 * blotches[c] + random_real(&trial->random, -noise, noise);
                view_set(&trial->images[port].view, x, y, c, value * (1 + blotches[c]));
                picture_at(picture, x, y)[c] = view_get(&trial->images[port].view, x, y, c);
            }
        }
    }
}

static void begin(Trial *trial, const char *name, int number)
{
    Random *random = &trial->random;
    *random = random_for(1, name, number);
    TsLayer layer = {.format = {TS_F32, number % 3 == 2 ? 1 : 3}};
    layer.width = random_int(random, 1, 90);
    layer.height = number ? random_int(random, 1, 50) : 72;
    trial->border = (TsBorder)((number + 1) % 4);
    trial->job = (TsJob){&trial->plan, ts_layer_rect(layer), .threads = 2};
    trial->job.tile_size.width = random_int(random, layer.width / 2 + 1, layer.width + 1);
    trial->job.tile_size.height = random_int(random, layer.height / 2 + 1, layer.height + 1);
    ts_graph_begin(&trial->plan.graph);
    for (int port = 0; port < 2; port++) {
        trial->images[port] = image_new(ts_layer_rect(layer), layer.format, port);
        trial->pictures[port] = picture_new(ts_layer_rect(layer), layer.format.channels);
        trial->planes[port] = ts_input(&trial->plan.graph, layer, trial->border, TS_TRANSFER_NONE);
        paint(trial, port, port ? 0.03 : 0.15);
        trial->job.sources[port].memory = trial->images[port].view;
    }
}

static Image run(Trial *trial, const TsBackend *backend)
{
    TsError error;
    Image result = image_new(trial->job.region, ts_plan_result_format(&trial->plan), 1);
    trial->job.results[0].memory = result.view;
    if (!CHECK(run_on(backend, trial->job, &error) && image_guards_hold(&result)))
        printf("  %s\n", error.message);
    return result;
}

static void schedule(Trial *trial, TsPlane result)
{
    TsError error;
    ts_output(result);
    if (!ts_plan_schedule(&trial->plan, &error)) {
        printf("FAILED: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* Frees what the trial has, and `wanted`. */
static void judge(Trial *trial, const TsBackend *const *backends, Picture wanted, double most_rms)
{
    for (; *backends; backends++) {
        Image result = run(trial, *backends);
        double squares = 0;
        for (int y = 0; y < wanted.rect.height; y++)
            for (int x = 0; x < wanted.rect.width; x++)
                for (int c = 0; c < wanted.channels; c++)
                    squares +=
                        pow(view_get(&result.view, x, y, c) - picture_at(&wanted, x, y)[c], 2);
        double rms = sqrt(squares / (double)ts_rect_area(wanted.rect) / wanted.channels);
        printf(" %s %.1e", (*backends)->device, rms);
        CHECK(rms <= most_rms);
        image_free(&result);
    }
    printf("\n");
    picture_free(&wanted);
    for (int port = 0; port < 2; port++) {
        image_free(&trial->images[port]);
        picture_free(&trial->pictures[port]);
    }
}

static TsAssumedNoise draw_assumed(Random *random)
{
    TsAssumedNoise assumed = {random_int(random, 0, TS_NOISE_LEVELS - 1)};
    for (int channel = 0; channel < 3; channel++)
        assumed.strength[channel] =
            random_chance(random, 0.2) ? 0 : (float)random_scale(random, 0.3, 3);
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        assumed.response[frequency] = (float)random_scale(random, 0.2, 2);
    return assumed;
}

/* A close call at a threshold, or between two candidates, moves a few blocks a little. */
static const double most_rms[] = {
    [TS_STAGE_THRESHOLD] = 3e-5, [TS_STAGE_WIENER] = 1e-6, [TS_STAGE_GROUPS] = 1e-4};

static void try_blocks(Trial *trial, const TsBackend *const *backends, TsStageKind kind, int number)
{
    begin(trial, ts_stage_names[kind], number);
    TsAssumedNoise assumed = draw_assumed(&trial->random);
    TsPlane input = trial->planes[0], guide = trial->planes[1];
    TsPlane noise = ts_noise_of(input, (TsNoiseFit){number % 4 == 3 ? 0.04f : 0});
    TsPlane result = kind == TS_STAGE_THRESHOLD ? ts_thresholded(input, noise, assumed)
                     : kind == TS_STAGE_WIENER  ? ts_wiener(input, guide, noise, assumed)
                                                : ts_grouped(input, guide, noise, assumed);
    const TsStage stage = result.node->stage;
    schedule(trial, result);

    /* Every back end gets the one measurement that the reference has. */
    TsKeptGrids kept = {0};
    trial->job.kept = &kept;
    Image first = run(trial, *backends);
    BlockJob job = {&trial->pictures[0], kind == TS_STAGE_THRESHOLD ? NULL : &trial->pictures[1],
                    trial->border, kept_noise(&kept, &trial->plan)};
    printf("%s %d, noise %.3f:", ts_stage_names[kind], number, job.noise->luma);
    judge(trial, backends,
          kind == TS_STAGE_GROUPS ? reference_groups(job, &stage.groups)
                                  : reference_shrink(job, &stage.shrink.noise),
          most_rms[kind]);
    image_free(&first);
    ts_kept_grids_clear(&kept);
}

typedef struct {
    double slope, half_width;
    bool mirrored;
} Band;

static double band_at(const void *shape, int x, int y)
{
    const Band *band = shape;
    x = band->mirrored ? abs(x) : x;
    return fabs(y - band->slope * x) <= band->half_width ? 0.01 * cos(x + 1.7 * y) : 0;
}

static void try_sparse(Trial *trial, const TsBackend *const *backends, int number)
{
    begin(trial, "sparse", number);
    Band band = {random_real(&trial->random, -3, 3), .mirrored = number % 2};
    band.half_width = random_scale(&trial->random, 0.4, 7);
    int reach = number ? random_int(&trial->random, 0, 40) : TS_MOST_KERNEL_REACH;
    TsKernel kernel;
    ts_kernel_sample(&kernel, band_at, &band, reach);
    schedule(trial, ts_stage(trial->planes[0], ts_kernel_stage(&kernel, trial->planes[0])));

    Picture wanted = picture_new(trial->job.region, trial->pictures->channels);
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            double weight = band_at(&band, dx, dy);
            for (int i = 0; weight != 0 && i < ts_rect_area(wanted.rect); i++) {
                const double *pixel =
                    picture_extended_at(trial->pictures, trial->border, i % wanted.rect.width + dx,
                                        i / wanted.rect.width + dy);
                for (int c = 0; c < wanted.channels; c++)
                    wanted.values[i * wanted.channels + c] += weight * pixel[c];
            }
        }
    }
    printf("sparse %d:", number);
    judge(trial, backends, wanted, 1e-6);
}

/* Feathers, or adds a margin and cuts it off again. Unknown pixels take the guide's colour. */
static void try_known(Trial *trial, const TsBackend *const *backends, int number)
{
    static const double wild[] = {NAN, INFINITY, -INFINITY, -2e12, 3e38};
    begin(trial, "known", number);
    TsRect all = trial->job.region;
    TsKnown grow = {number % 5, number % 3 != 1, ts_rect_grow(all, -2, -1), number % 5 ? 0 : 3.5f};
    Picture wanted = picture_new(all, trial->pictures->channels);
    for (int i = 0; i < ts_rect_area(all); i++) {
        int x = i % all.width, y = i / all.width;
        if (i % 7 == 3)
            view_set(&trial->images->view, x, y, i % wanted.channels, wild[i % 5]);
        bool known =
            i % 7 != 3 && (!grow.bounded || ts_rect_contains(grow.bounds, (TsRect){x, y, 1, 1}));
        double share = known;
        if (known && grow.bounded && grow.feather > 0)
            share = fmin(fmin(x - 1.5, all.width - 2.5 - x) / grow.feather, 1) *
                    fmin(fmin(y - 0.5, all.height - 1.5 - y) / grow.feather, 1);
        for (int c = 0; c < wanted.channels; c++)
            picture_at(&wanted, x, y)[c] = share * picture_at(&trial->pictures[0], x, y)[c] +
                                           (1 - share) * picture_at(&trial->pictures[1], x, y)[c];
    }
    TsPlane sorted = ts_with_margin(trial->planes[0], grow);
    if (grow.margin)
        sorted = ts_with_margin(ts_grid(sorted), (TsKnown){-grow.margin});
    schedule(trial, ts_over(sorted, trial->planes[1], 1));
    printf("known %d:", number);
    judge(trial, backends, wanted, 1e-7);
}

int main(int argc, char **argv)
{
    static Trial trial;
    const TsBackend *const *backends = backends_named(argc > 1 ? argv[1] : "cpu");
    int cases = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 12;
    for (int number = 0; number < cases; number++) {
        try_blocks(&trial, backends, TS_STAGE_THRESHOLD, number);
        try_blocks(&trial, backends, TS_STAGE_WIENER, number);
        try_blocks(&trial, backends, TS_STAGE_GROUPS, number);
        try_sparse(&trial, backends, number);
        try_known(&trial, backends, number);
    }
    return checks_exit_status();
}
