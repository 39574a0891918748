/* The recipe parser: examples, limits and a seeded fuzz. An argument names a locale to run in. */
#include <locale.h>
#include <string.h>

#include "filters/filters.h"
#include "recipes/recipe.h"

static TsRecipe *accepted(const char *text)
{
    GError *error = NULL;
    TsRecipe *recipe = ts_recipe_parse(text, &error);
    g_assert_no_error(error);
    return recipe;
}

static void assert_refused(const char *text, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ts_recipe_parse(text, &error));
    if (!strstr(error->message, reason))
        g_test_fail_printf("'%.80s' gives '%s', not '%s'", text, error->message, reason);
}

static void test_examples(void)
{
    g_autoptr(TsRecipe) recipe =
        accepted(" gaussian sigma=1.5\tsigma-y=25e-2 border='wrap'|box radius=3\n"
                 "| convolve kernel=\"1 2 1; 2 4 2; 1 2 1\" | normal-map flip-y=true ");
    const TsSettings *steps = recipe->steps;
    g_assert_cmpint(recipe->count, ==, 4);
    g_assert_cmpfloat(ts_get_real(&steps[0], "sigma-x"), ==, 1.5);
    g_assert_cmpfloat(ts_get_real(&steps[0], "sigma-y"), ==, 0.25);
    g_assert_cmpint(ts_get_int(&steps[0], "border"), ==, TS_BORDER_WRAP);
    g_assert_cmpint(ts_get_int(&steps[1], "radius-y"), ==, 3);
    g_assert_cmpint(ts_get_int(&steps[1], "step-x"), ==, 1);
    g_assert_cmpstr(ts_get_text(&steps[2], "kernel"), ==, "1 2 1; 2 4 2; 1 2 1");
    g_assert_cmpint(ts_get_int(&steps[3], "flip-y"), ==, 1);
}

static void test_mistakes(void)
{
    static const char *const mistakes[][2] = {
        {"", "name is missing"},
        {"box |", "name is missing"},
        {"box || box", "name is missing"},
        {"blur", "no filter 'blur'; the filters are gaussian, "},
        {"box median", "box: there is no argument 'median'; the arguments are radius, radius-x"},
        {"box radius = 2", "write radius=VALUE"},
        {"box radius=", "radius cannot be ''"},
        {"box radius=1.5", "whole numbers 0 to 1000"},
        {"box radius=0x10", "cannot be"},
        {"gaussian sigma=1,5", "sigma cannot be '1,5'; it takes 0 to 1500"},
        {"gaussian sigma=nan", "cannot be"},
        {"gaussian sigma=1500.00001", "cannot be"},
        {"bilateral sigma-space=0", "it takes 0.5 to 200"},
        {"box light=0", "it takes linear, perceptual, stored"},
        {"normal-map flip-y=2", "it takes false, true"},
        {"normal-map flip=true", "no argument 'flip'"},
        {"convolve kernel='1 2 1", "never closed"},
        {"convolve kernel='1 x'", "convolve: "},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(mistakes); index++)
        assert_refused(mistakes[index][0], mistakes[index][1]);
}

static void test_printing(void)
{
    static const char *const examples[][2] = {
        {"Gaussian SIGMA=2 border=Clamp # as ever", "gaussian"},
        {"gaussian sigma-y=0.1 sigma-x=1e-1|box step-y=100", "gaussian sigma=0.1 | box step-y=100"},
        {"gaussian sigma-x=0.30000000000000004", "gaussian sigma-x=0.30000000000000004"},
        {"normal-map flip-y=TRUE", "normal-map flip-y=true"},
        {"convolve kernel='1\n2\n1'", "convolve kernel=\"1\n2\n1\""},
        {"depth-of-field map='#it''s.png'", "depth-of-field map=#it's.png"},
        {"depth-of-field map='it''s | \"a\"'", "depth-of-field map=\"it's | \"\"a\"\"\""},
        {"depth-of-field map='\"A\".png'", "depth-of-field map='\"A\".png'"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(examples); index++) {
        g_autoptr(TsRecipe) recipe = accepted(examples[index][0]);
        g_autofree char *text = ts_recipe_print(recipe->steps, recipe->count);
        g_assert_cmpstr(text, ==, examples[index][1]);
    }
}

static void assert_prints_exactly(const TsRecipe *recipe)
{
    g_autofree char *text = ts_recipe_print(recipe->steps, recipe->count);
    g_autoptr(TsRecipe) again = accepted(text);
    g_assert_cmpint(again->count, ==, recipe->count);
    for (int step = 0; step < recipe->count; step++) {
        const TsSettings *was = &recipe->steps[step], *is = &again->steps[step];
        g_assert_true(is->filter == was->filter);
        for (int index = 0; was->filter->params[index]; index++) {
            g_assert_cmpfloat(is->values[index].number, ==, was->values[index].number);
            g_assert_cmpstr(is->values[index].text, ==, was->values[index].text);
        }
    }
}

static void test_limits(void)
{
    g_autoptr(GString) text = g_string_new("box");
    for (int count = 1; count < TS_MAX_RECIPE_STEPS; count++)
        g_string_append(text, "|box");
    while (text->len < TS_MAX_RECIPE_BYTES - strlen("|box"))
        g_string_append_c(text, ' ');
    g_autoptr(TsRecipe) longest = accepted(text->str);
    g_assert_cmpint(longest->count, ==, TS_MAX_RECIPE_STEPS);
    assert_refused(g_string_append(text, "|box")->str, "at most 32 filters");
    assert_refused(g_string_append(text, " ")->str, "at most 1048576 bytes");
}

static int below(GRand *random, int limit)
{
    return g_rand_int_range(random, 0, limit);
}

static void append_argument(GString *text, const TsParam *param, GRand *random)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double real = below(random, 2) ? param->min : param->max;
    if (param->type == TS_PARAM_REAL && below(random, 2))
        real = g_rand_double_range(random, param->min, param->max);
    const char *value = g_ascii_dtostr(number, sizeof number, real);
    if (param->type == TS_PARAM_CHOICE)
        value = param->choices[below(random, ts_choice_count(param))].key;
    if (param->type == TS_PARAM_BOOL)
        value = "true";
    if (param->type >= TS_PARAM_TEXT)
        value = "'-1 0 1'";
    g_string_append_printf(text, " %s=%s", param->key, value);
}

static GString *valid_recipe(GRand *random)
{
    int filters = 0;
    while (ts_filters[filters])
        filters++;
    GString *text = g_string_new(NULL);
    for (int steps = 1 + below(random, 3); steps > 0; steps--) {
        const TsFilter *filter = ts_filters[below(random, filters)];
        g_string_append_printf(text, "%s%s", text->len ? " | " : "", filter->name);
        for (const TsParam *const *param = filter->params; *param; param++)
            if (below(random, 2))
                append_argument(text, *param, random);
    }
    return text;
}

static void damage(GString *text, GRand *random)
{
    static const char *const scraps[] = {
        " ",
        "\n",
        "|",
        "=",
        "'",
        "\"",
        "-",
        ".",
        ";",
        "e",
        "0",
        "9",
        "e999",
        "e-999",
        "nan",
        "4294967297",
        "-x",
        "%s%n",
        "é",
        "\xc3",
        " | convolve kernel=",
        " radius=",
        "#",
        "“",
        "\xc2\xa0",
        " | preset name=emboss ",
    };
    int at = below(random, (int)text->len + 1), rest = (int)text->len - at;
    const char *scrap = scraps[below(random, G_N_ELEMENTS(scraps))];
    switch (below(random, 8)) {
    case 0:
        g_string_truncate(text, at);
        break;
    case 1:
        g_string_erase(text, at, below(random, MIN(rest, 8) + 1));
        break;
    case 2:
        g_string_insert_c(text, at, (char)(1 + below(random, 255)));
        break;
    case 3:
        for (int count = below(random, 300); count > 0; count--)
            g_string_insert(text, at, scrap);
        break;
    default:
        g_string_insert(text, at, scrap);
    }
}

/* Whatever the bytes: valid settings, or a short, readable reason. */
static bool is_accepted(const GString *text)
{
    g_autofree char *tight = g_strdup(text->str); /* so that ASan sees a read past its end */
    g_autoptr(GError) error = NULL;
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(tight, &error);
    bool is_sound = recipe
                        ? !error && recipe->count > 0
                        : g_utf8_validate(error->message, -1, NULL) && strlen(error->message) < 900;
    for (int step = 0; recipe && step < recipe->count; step++)
        is_sound = is_sound && ts_settings_check(&recipe->steps[step], NULL);
    if (!is_sound)
        g_error("the recipe \"%s\"", g_strescape(tight, NULL));
    if (recipe)
        assert_prints_exactly(recipe);
    return recipe != NULL;
}

static void test_fuzz(void)
{
    enum { ROUNDS = 5000, DAMAGES = 4 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int survivors = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = valid_recipe(random);
        ts_recipe_free(accepted(text->str));
        for (int count = 0; count < DAMAGES; count++) {
            damage(text, random);
            survivors += is_accepted(text);
        }
    }
    /* Both outcomes were well tried. */
    g_assert_cmpint(survivors, >, ROUNDS * DAMAGES / 50);
    g_assert_cmpint(survivors, <, ROUNDS * DAMAGES / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (argc > 1)
        g_assert_nonnull(setlocale(LC_NUMERIC, argv[1]));
    g_test_add_func("/recipes/examples", test_examples);
    g_test_add_func("/recipes/mistakes", test_mistakes);
    g_test_add_func("/recipes/printing", test_printing);
    g_test_add_func("/recipes/limits", test_limits);
    g_test_add_func("/recipes/fuzz", test_fuzz);
    return g_test_run();
}
