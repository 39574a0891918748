/* The preview's steps on parts of a layer, against each step in turn on all of it. */
#include "ui/pipeline.h"

#include "gegl/render.h"
#include "recipes/recipe.h"

static const GeglRectangle extent = {0, 0, 300, 200};

/* In the middle, then overlapping that, then in a corner. */
static const GeglRectangle parts[] = {{120, 80, 40, 30}, {140, 90, 60, 50}, {0, 180, 30, 20}};

/* Blocks with noise, which grows to the right, so that no part measures as the whole does. */
static GeglBuffer *layer_new(const char *format)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GeglBuffer *layer = gegl_buffer_new(&extent, babl_format(format));
    for (int y = 0; y < extent.height; y++) {
        float row[300][4];
        for (int x = 0; x < extent.width; x++)
            for (int channel = 0; channel < 4; channel++)
                row[x][channel] = 0.2 + 0.15 * ((x / 23 + y / 17 * 2 + channel) % 5) +
                                  g_rand_double_range(random, -0.1, 0.1) * x / extent.width;
        gegl_buffer_set(layer, GEGL_RECTANGLE(0, y, extent.width, 1), 0,
                        babl_format("R'G'B'A float"), row, GEGL_AUTO_ROWSTRIDE);
    }
    return layer;
}

static GeglBuffer *filtered_in_turn(GeglBuffer *layer, const char *text, const char *last_format)
{
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(text, NULL);
    GeglBuffer *source = g_object_ref(layer);
    for (int index = 0; index < recipe->count; index++) {
        bool is_last = index == recipe->count - 1;
        GeglBuffer *result =
            gegl_buffer_new(&extent, is_last && last_format ? babl_format(last_format)
                                                            : gegl_buffer_get_format(source));
        TsRender render = {&recipe->steps[index], source, extent, extent, {result}};
        g_assert_cmpint(ts_render(&render, &(TsReport){0}), ==, TS_OK);
        g_object_unref(source);
        source = result;
    }
    return source;
}

static void set_steps(TsPipeline *pipeline, const char *text)
{
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(text, NULL);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TsPipelineStep));
    for (int index = 0; index < recipe->count; index++)
        g_array_append_vals(steps, &(TsPipelineStep){recipe->steps[index]}, 1);
    ts_pipeline_set(pipeline, steps);
}

static GBytes *bytes_of(GeglBuffer *buffer, GeglRectangle part)
{
    size_t size = (size_t)part.width * part.height *
                  babl_format_get_bytes_per_pixel(gegl_buffer_get_format(buffer));
    void *pixels = g_malloc(size);
    gegl_buffer_get(buffer, &part, 1, NULL, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    return g_bytes_new_take(pixels, size);
}

static bool computes(TsPipeline *pipeline, GeglRectangle part, GeglBuffer *expected)
{
    g_assert_cmpint(ts_pipeline_compute(pipeline, part, &(TsWatch){0}, &(TsReport){0}), ==, TS_OK);
    g_autoptr(GBytes) made = bytes_of(ts_pipeline_result(pipeline, 0), part);
    g_autoptr(GBytes) wanted = bytes_of(expected, part);
    return g_bytes_equal(made, wanted);
}

static void test_parts_are_those_of_the_whole(void)
{
    static const struct {
        const char *format, *recipe, *last_format;
    } cases[] = {
        {"R'G'B' u8", "median radius=3 | gaussian sigma=3 | sharpen amount=4"},
        {"R'G'B' u8", "gaussian sigma=12 | gradient gain=30"},
        {"R'G'B' u8", "sharpen | denoise quality=fast | binomial"},
        {"R'G'B'A u16", "median radius=2 | canny | box border=mirror"},
        {"RGB half", "gaussian sigma=4 border=wrap | motion length=25 angle=30 border=wrap"},
        {"Y' u16", "gaussian | normal-map strength=20", "R'G'B' u16"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GeglBuffer) layer = layer_new(cases[index].format);
        g_autoptr(GeglBuffer) expected =
            filtered_in_turn(layer, cases[index].recipe, cases[index].last_format);
        g_autoptr(TsPipeline) pipeline = ts_pipeline_new(layer, NULL, NULL);
        set_steps(pipeline, cases[index].recipe);
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            if (!computes(pipeline, parts[part], expected))
                g_test_fail_printf("%s: part %zu differs", cases[index].recipe, part);
    }
}

/* Once the layer is wiped, only what was kept can give the right pixels. */
static void test_earlier_steps_are_kept(void)
{
    g_autoptr(GeglBuffer) layer = layer_new("R'G'B' u8");
    g_autoptr(GeglBuffer) first = filtered_in_turn(layer, "median", NULL);
    g_autoptr(GeglBuffer) mild = filtered_in_turn(layer, "median | sharpen", NULL);
    g_autoptr(GeglBuffer) strong = filtered_in_turn(layer, "median | sharpen amount=3", NULL);
    g_autoptr(TsPipeline) pipeline = ts_pipeline_new(layer, NULL, NULL);
    set_steps(pipeline, "median | sharpen");
    g_assert_true(computes(pipeline, *parts, mild));
    g_assert_cmpfloat(ts_pipeline_estimate(pipeline, *parts), ==, 0);

    gegl_buffer_clear(layer, NULL);
    set_steps(pipeline, "median | sharpen amount=3");
    g_assert_true(computes(pipeline, *parts, strong));
    set_steps(pipeline, "median");
    g_assert_true(computes(pipeline, *parts, first));
    set_steps(pipeline, "median radius=3 | sharpen amount=3");
    g_assert_true(computes(pipeline, *parts, layer));
}

static void test_cancelled_work_is_not_kept(void)
{
    g_autoptr(GeglBuffer) layer = layer_new("R'G'B' u8");
    g_autoptr(GeglBuffer) expected = filtered_in_turn(layer, "median | canny", NULL);
    g_autoptr(TsPipeline) pipeline = ts_pipeline_new(layer, NULL, NULL);
    set_steps(pipeline, "median | canny");
    TsWatch cancelled = {true};
    g_assert_cmpint(ts_pipeline_compute(pipeline, *parts, &cancelled, &(TsReport){0}), ==,
                    TS_CANCELLED);
    g_assert_true(computes(pipeline, *parts, expected));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("TESSERA_BACKEND", "cpu", TRUE);
    gegl_init(NULL, NULL);
    g_test_add_func("/pipeline/parts", test_parts_are_those_of_the_whole);
    g_test_add_func("/pipeline/kept", test_earlier_steps_are_kept);
    g_test_add_func("/pipeline/cancelled", test_cancelled_work_is_not_kept);
    int status = g_test_run();
    gegl_exit();
    return status;
}
