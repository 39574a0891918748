#include "tests/support/case.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/planning.h"
#include "tests/support/settings.h"

bool case_is_of(const Case *test, const char *filter)
{
    return strcmp(test->settings.filter->name, filter) == 0;
}

bool case_is_approximated(const Case *test)
{
    return case_is_of(test, "bilateral") && ts_get_real(&test->settings, "sigma-space") > 3;
}

bool filter_restores(const TsFilter *filter)
{
    return ts_param_index(filter, "noise") >= 0;
}

double case_blur_psnr(const Case *test)
{
    if (case_is_of(test, "lens") && ts_get_real(&test->settings, "radius") > 48)
        return 55;
    return case_is_of(test, "motion") && ts_get_real(&test->settings, "length") > 48 ? 45 : 0;
}

const TsPlan *case_plan(const Case *test)
{
    static TsPlan plan;
    TsError error;
    if (!ts_plan_steps(&test->settings, 1, test->layer, &plan, &error)) {
        printf("FAILED to plan: %s\n", error.message);
        case_print(test);
        exit(EXIT_FAILURE);
    }
    return &plan;
}

Case case_with(TsSettings settings, TsLayer layer)
{
    return (Case){
        .settings = settings, .layer = layer, .region = {0, 0, layer.width, layer.height}};
}

Case case_plain(const TsFilter *filter, TsLayer layer)
{
    return case_with(ts_settings_initial(filter), layer);
}

static int draw_side(Random *random)
{
    return random_chance(random, 0.2) ? random_int(random, 1, 4) : random_int(random, 5, 80);
}

/* Mostly small; some wide, tall or large enough to cross GPU blocks and the CPU's strips. */
static TsLayer draw_layer(Random *random)
{
    TsLayer layer = {0};
    layer.width = draw_side(random);
    layer.height = draw_side(random);
    double luck = random_real(random, 0, 1);
    if (luck < 0.08) {
        layer.width = random_int(random, 260, 620);
        layer.height = random_int(random, 140, 330);
    } else if (luck < 0.18) {
        layer.width = random_int(random, 250, 2300);
        layer.height = layer.height / 5 + 1;
    } else if (luck < 0.24) {
        layer.width = layer.width / 3 + 1;
        layer.height = random_int(random, 130, 1100);
    }
    layer.format.sample = (TsSample)random_int(random, TS_U8, TS_F32);
    layer.format.channels = random_int(random, 1, 4);
    layer.format.curve = (TsCurve)random_int(random, TS_CURVE_LINEAR, TS_CURVE_SRGB);
    return layer;
}

static void draw_span(Random *random, int size, int *start, int *length)
{
    *start = random_int(random, 0, size / 2);
    *length = random_int(random, 1, size - *start);
}

/* Heights in metres, radiances, and faint detail on a large constant. */
static void draw_offset_and_scale(Case *test)
{
    Random *random = &test->random;
    int which = random_int(random, 1, 3);
    if (which & 1)
        test->offset = random_scale(random, 1, 1e5) * (random_chance(random, 0.2) ? -1 : 1);
    if (which & 2)
        test->scale = random_scale(random, 1, 1e5);
}

/* The contract speaks of photographs where it allows approximation, and promises Canny more. */
static void draw_pattern(Case *test)
{
    Random *random = &test->random;
    test->cover = (Cover)random_int(random, 0, COVER_KINDS - 1);
    test->pattern =
        random_chance(random, 0.3) ? PATTERN_NOISE : (Pattern)random_int(random, 0, PATTERN_HDR);
    if ((case_is_of(test, "canny") && test->pattern == PATTERN_NOISE) || case_is_approximated(test))
        test->pattern = PATTERN_PHOTOGRAPH;
    if (case_blur_psnr(test) > 0)
        test->pattern = PATTERN_PHOTOGRAPH;
    if (case_is_approximated(test) && ts_get_real(&test->settings, "sigma-range") < 0.09 &&
        random_chance(random, 0.5))
        test->pattern = PATTERN_STEP;
    if (sample_top(test->layer.format.sample) == 0 && random_chance(random, 0.5))
        draw_offset_and_scale(test);
}

static bool tile_is_affordable(const Case *test, const TsPlan *plan)
{
    for (int index = 0; index < plan->pass_count; index++) {
        const TsPass *pass = &plan->passes[index];
        TsRect all = ts_layer_rect(ts_node_layer(pass->writes.at[0]));
        TsRect tile = ts_rect_intersect(all, (TsRect){0, 0, test->tile.width, test->tile.height});
        int64_t tiles = (int64_t)ts_ceil_div(all.width, ts_max(tile.width, 1)) *
                        ts_ceil_div(all.height, ts_max(tile.height, 1));
        if (tiles > (filter_restores(test->settings.filter) ? 6 : 60) ||
            (tiles > 4 && tiles * ts_rect_area(ts_pass_input_rect(pass, tile)) > 1e6))
            return false;
    }
    return true;
}

void case_draw_tile(Case *test)
{
    const TsPlan *plan = case_plan(test);
    test->tile.width = (int)random_scale(&test->random, 1, test->layer.width + 1);
    test->tile.height = (int)random_scale(&test->random, 1, test->layer.height + 1);
    while (!tile_is_affordable(test, plan))
        test->tile = (TsSize){test->tile.width * 3 / 2 + 1, test->tile.height * 3 / 2 + 1};
    test->tile_origin_x = random_int(&test->random, -200, 200);
    test->tile_origin_y = random_int(&test->random, -200, 200);
}

Case case_draw(const TsFilter *filter, Random random)
{
    TsLayer layer = draw_layer(&random);
    if (filter_restores(filter)) {
        layer.width = ts_min(layer.width, 130);
        layer.height = ts_min(layer.height, 70);
    }
    if (ts_map_index(filter) >= 0) /* each slice of depth is a blur of its own */
        layer = (TsLayer){layer.width % 100 + 1, layer.height % 40 + 1, layer.format};
    Case test = case_with(settings_draw(filter, &random), layer);
    if (random_chance(&random, 0.25) && ts_plan_keeps_wide_samples(case_plan(&test)))
        test.layer.format.sample = random_chance(&random, 0.5) ? TS_U32 : TS_F64;
    if (random_chance(&random, 0.3)) {
        draw_span(&random, test.layer.width, &test.region.x, &test.region.width);
        draw_span(&random, test.layer.height, &test.region.y, &test.region.height);
    }
    test.threads = random_int(&random, 1, 3);
    test.source_padding = random_int(&random, 0, 7);
    test.result_padding = random_int(&random, 0, 7);
    test.source_by_callback = random_chance(&random, 0.5);
    test.result_by_callback = random_chance(&random, 0.5);
    test.random = random;
    draw_pattern(&test);
    if (random_chance(&test.random, 0.5))
        case_draw_tile(&test);
    return test;
}

void case_print(const Case *test)
{
    static const char *const samples[] = {"u8", "u16", "f32", "u32", "f64"};
    static const char *const channels[] = {"", "Y", "YA", "RGB", "RGBA"};
    static const char *const patterns[] = {"noise",      "photograph", "step",
                                           "few levels", "HDR",        "flat"};
    static const char *const covers[] = {"opaque", "mixed alpha", "holes"};
    TsFormat format = test->layer.format;
    printf("  ");
    settings_print(&test->settings);
    printf("\n  layer %dx%d %s %s %s, %s, %s\n", test->layer.width, test->layer.height,
           channels[format.channels], samples[format.sample],
           format.curve == TS_CURVE_SRGB ? "sRGB" : "linear", patterns[test->pattern],
           covers[ts_has_alpha(format.channels) ? test->cover : COVER_OPAQUE]);
    if (test->offset != 0 || test->scale != 0)
        printf("  offset %.9g, scale %.9g\n", test->offset, test->scale ? test->scale : 1);
    printf("  region %dx%d at %d,%d; tiles %dx%d from %d,%d; %d threads\n", test->region.width,
           test->region.height, test->region.x, test->region.y, test->tile.width, test->tile.height,
           test->tile_origin_x, test->tile_origin_y, test->threads);
    printf("  source %s, padding %d; result %s, padding %d\n",
           test->source_by_callback ? "by callback" : "in memory", test->source_padding,
           test->result_by_callback ? "by callback" : "in memory", test->result_padding);
}
