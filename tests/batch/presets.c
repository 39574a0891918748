/* Presets in recipes, and the file of one's own. */
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "recipes/built_in.h"
#include "recipes/presets.h"
#include "recipes/recipe.h"
#include "recipes/text_file.h"

#define FILE_NAME TS_PRESET_FILE_NAME

static void write_bytes(const char *bytes, gssize size)
{
    g_remove(FILE_NAME);
    g_assert_true(g_file_set_contents_full(FILE_NAME, bytes, size, 0, 0644, NULL));
}

static void write_file(const char *text)
{
    write_bytes(text, -1);
}

static void assert_file(const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(FILE_NAME, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_means(const char *text, const char *expected)
{
    GError *error = NULL;
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(text, &error);
    g_assert_no_error(error);
    g_autofree char *printed = ts_recipe_print(recipe->steps, recipe->count);
    g_assert_cmpstr(printed, ==, expected);
}

static GError *last_error;

static void assert_failed(bool succeeded, const char *reason)
{
    g_assert_false(succeeded);
    if (!strstr(last_error->message, reason))
        g_test_fail_printf("'%s' lacks '%s'", last_error->message, reason);
    g_clear_error(&last_error);
}

static void assert_refused(const char *text, const char *reason)
{
    assert_failed(ts_recipe_parse(text, &last_error) != NULL, reason);
}

/* A line for each: "name=recipe", or "name!" if it is damaged. */
static char *own_presets(void)
{
    g_autoptr(GPtrArray) presets = ts_presets_list();
    GString *text = g_string_new(NULL);
    for (guint index = 0; index < presets->len; index++) {
        const TsPreset *preset = presets->pdata[index];
        g_autoptr(TsRecipe) recipe = preset->damage ? NULL : ts_recipe_parse(preset->recipe, NULL);
        g_autofree char *printed = recipe ? ts_recipe_print(recipe->steps, recipe->count) : NULL;
        g_assert_true(preset->damage ? g_utf8_validate(preset->damage, -1, NULL) : recipe != NULL);
        g_assert_true(g_utf8_validate(preset->name, -1, NULL));
        if (preset->is_own)
            g_string_append_printf(text, "%s%s%s\n", preset->name, printed ? "=" : "!",
                                   printed ? printed : "");
    }
    return g_string_free(text, FALSE);
}

static void assert_own(const char *expected)
{
    g_autofree char *text = own_presets();
    g_assert_cmpstr(text, ==, expected);
}

static void test_built_in(void)
{
    write_file("");
    for (const TsBuiltInPreset *preset = ts_built_in_presets; preset->name; preset++) {
        GError *error = NULL;
        g_autoptr(TsRecipe) recipe = ts_recipe_parse(preset->recipe, &error);
        g_assert_no_error(error);
        g_autofree char *printed = ts_recipe_print(recipe->steps, recipe->count);
        g_autofree char *loud = g_ascii_strup(preset->name, -1);
        g_autofree char *call = g_strdup_printf("preset name='%s'", loud);
        assert_means(call, printed);
    }
    assert_means("preset name=\"Dust removal\" | sharpen",
                 "median radius=3 shape=circle | sharpen");
    assert_means("box|PRESET Name=“ dust  removal” radius=5", "box | median radius=5 shape=circle");
    assert_means("preset name='Seamless normal map'", "normal-map operator=scharr border=wrap");
    assert_refused("preset name=dust",
                   "preset 'dust': there is none of that name; the presets are S");
    assert_refused("preset 'Dust removal'", "write preset name=\"NAME\"");
    assert_refused("preset", "write preset name=\"NAME\"");
    assert_refused("preset name='Dust removal", "never closed");
}

static void test_names_are_text(void)
{
    static const char *const names[][2] = {
        {"Größe", "GRÖSSE"},
        {"Café", "CAFE\xcc\x81"},
        {"Σοφός", "ΣΟΦΌΣ"},
        {"16:9 | a=b", "'16:9 | A=B'"},
        {"# 1 %s <b>", "'# 1 %S <B>'"},
        {"\"it's\"", "'\"IT''S\"'"},
        {"“q” [x]", "'“Q” [X]'"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        write_file("");
        g_assert_true(ts_preset_save(names[index][0], "box radius=9", NULL));
        g_autofree char *listed = g_strconcat(names[index][0], "=box radius=9\n", NULL);
        assert_own(listed);
        g_autofree char *call = g_strconcat("preset name=", names[index][1], NULL);
        assert_means(call, "box radius=9");
        g_autoptr(GPtrArray) presets = ts_presets_list();
        g_assert_true(ts_presets_find(presets, names[index][0])->is_own);
        g_assert_false(ts_presets_find(presets, "EMBOSS")->is_own);
        g_assert_null(ts_presets_find(presets, "box"));
    }
    assert_failed(ts_preset_save(" ", "box", &last_error), "needs a name");
    assert_failed(ts_preset_save("a\nb: box", "box", &last_error), "one line");
    assert_failed(ts_preset_save("\xff", "box", &last_error), "one line");
    assert_failed(ts_preset_save("DUST removal", "box", &last_error), "built-in");
}

static void test_edits_keep_all_else(void)
{
    write_file("\ufeffA :box  # first\r\n\r\n# mine \xe9\r\nBad: gausian\r\n?\xff\r\nB: box");
    g_assert_true(ts_preset_save("C", "convolve kernel='1\n 2\n3'", NULL));
    g_assert_true(ts_preset_rename("a", "a:1", NULL));
    g_assert_true(ts_preset_save("b", "median", NULL));
    assert_file("\ufeff\"a:1\":box  # first\r\n\r\n# mine \xe9\r\nBad: gausian\r\n?\xff\r\n"
                "b: median\r\nC: convolve kernel='1\r\n     2\r\n    3'\r\n");
    assert_own("a:1=box\nBad!\n?�!\nb=median\nC=convolve kernel=\"1\n 2\n3\"\n");

    assert_failed(ts_preset_save("bad", "box", &last_error), "damaged, and is kept");
    assert_failed(ts_preset_save("b", "box radius=-1", &last_error), "cannot be '-1'");
    assert_failed(ts_preset_save("b", "box\nx: box", &last_error), "looks like another");
    assert_failed(ts_preset_rename("b", "c", &last_error), "'C' already");
    assert_failed(ts_preset_delete("Emboss", &last_error), "of your own");
    g_assert_true(ts_preset_rename("b", "B", NULL));
    for (const char *const *name = (const char *[]){"A:1", "bad", "?�", "c", NULL}; *name; name++)
        g_assert_true(ts_preset_delete(*name, NULL));
    assert_file("\ufeff\r\n# mine \xe9\r\nB: median\r\n");
}

static void test_as_people_type_it(void)
{
    static const char *const files[] = {
        "A: box radius=4 | median\nB: canny\n",
        "\ufeffA: box radius=4 | median\r\n\ufeffB: canny",
        "A: box radius=4 | median\rB: canny\r",
        "# a: note\n\n  A : BOX Radius=4|Median  \n\t# b: note\n\tB:canny # edges: thin\n\n\n",
        "A:\n\tbox\n# wide\n  radius=4 # was: 3\n| median\n'B': canny\n",
        "A:\u00a0box\u00a0radius=4 |\nmedian\n“B”: canny border=CLAMP\u200b\n",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        write_file(files[index]);
        assert_own("A=box radius=4 | median\nB=canny\n");
    }
    assert_means("gradient offset=−0.5", "gradient offset=-0.5");
    assert_refused("gaussian sigma=1,5", "decimals follow a point");
    assert_refused("挂各狈膊挂各狈膊挂各狈膊挂各狈膊挂各狈膊挂各狈膊挂各狈膊", "挂各狈膊挂各…';");
}

static void test_a_kernel_keeps_its_lines(void)
{
    static const char recipe[] =
        "convolve kernel=\"1 2 1\n// it's the middle: 4\n\n 2 4 2\n1 2 1\"";
    write_file("A: convolve kernel='1\n2\n1'\n");
    g_assert_true(ts_preset_save("B", recipe, NULL));
    assert_means("preset name=a", "convolve kernel=\"1\n2\n1\"");
    assert_means("preset name=b", recipe);
}

static void test_damage_costs_no_other(void)
{
    static const char bytes[] =
        "A: box\nopen: convolve kernel='1\nB: box\njunk\n\0\0C: box\nD: box\n"
        "E: box\ne: median\nF: box\nf: box\nG:\n";
    write_bytes(bytes, sizeof bytes - 1);
    assert_own("A=box\nopen!\nB=box\njunk!\n??C!\nD=box\nE!\ne!\nF=box\nf!\nG!\n");
    assert_refused("preset name=open", "./" FILE_NAME ", line 2: convolve: the quote");
    assert_refused("preset name=e", "lines 7 and 8 have the same name");
    g_assert_true(ts_preset_rename("E", "H", NULL));
    assert_means("preset name=e | preset name=h", "median | box");
}

static void test_presets_in_presets(void)
{
    write_file("A: box | preset name=b\nB: preset name=pixelate step=1 | canny\n"
               "Me: box | preset name=me\nX: preset name=y\nY: preset name=x\nEmboss: median\n");
    assert_means("preset name=a | preset name=emboss", "box | box radius=7 | canny | median");
    assert_refused("preset name=a radius=1", "several filters");
    assert_refused("preset name=me", "it names itself");
    assert_refused("preset name=x", "preset 'y': preset 'x': it names itself");
    assert_failed(ts_preset_save("B", "preset name=a", &last_error), "it names itself");
    assert_failed(ts_preset_delete("B", &last_error), "break the preset 'A'");
    assert_failed(ts_preset_rename("B", "C", &last_error), "break the preset 'A'");

    g_autoptr(GString) text = g_string_new("wide0: box\ndeep0: box\n");
    for (int level = 1; level < 100; level++)
        g_string_append_printf(text,
                               "wide%d: preset name=wide%d | preset name=wide%d\n"
                               "deep%d: preset name=deep%d\n",
                               level, level - 1, level - 1, level, level - 1);
    write_file(text->str);
    assert_means("preset name=deep7", "box");
    assert_refused("preset name=deep8", "at most 8 deep");
    assert_refused("preset name=wide6", "at most 32 filters");
    assert_refused("preset name=wide99", "at most 8 deep");
}

static void assert_unreadable(const char *reason)
{
    GStatBuf before, after;
    g_assert_cmpint(g_lstat(FILE_NAME, &before), ==, 0);
    assert_own(FILE_NAME "!\n");
    assert_means("preset name=pixelate", "box radius=7 step=15");
    assert_refused("preset name=a", reason);
    assert_failed(ts_preset_save("a", "box", &last_error), reason);
    g_assert_cmpint(g_lstat(FILE_NAME, &after), ==, 0);
    g_assert_true(after.st_ino == before.st_ino && after.st_size == before.st_size);
    g_remove(FILE_NAME);
}

static void test_an_unreadable_file_is_kept(void)
{
    write_bytes("\xff\xfe"
                "a\0:\0",
                6);
    assert_unreadable("save it as UTF-8");
    g_autofree char *huge = g_strnfill(TS_MAX_TEXT_FILE_BYTES + 1, '#');
    write_file(huge);
    assert_unreadable("at most 1048576 bytes");
    g_assert_cmpint(mkfifo(FILE_NAME, 0666), ==, 0);
    assert_unreadable("not a regular file");
    g_assert_cmpint(symlink("elsewhere", FILE_NAME), ==, 0);
    assert_unreadable("cannot read");
}

static void test_a_link_and_a_mode_stay(void)
{
    write_file("A: box\n");
    g_assert_true(g_chmod(FILE_NAME, 0600) == 0 && g_rename(FILE_NAME, "real") == 0);
    g_assert_cmpint(symlink("real", FILE_NAME), ==, 0);
    g_assert_true(ts_preset_save("B", "box", NULL));
    GStatBuf facts;
    g_assert_true(g_stat("real", &facts) == 0 && (facts.st_mode & 0777) == 0600);
    g_assert_cmpint(g_rename("real", FILE_NAME), ==, 0);
    assert_file("A: box\nB: box\n");
}

enum { WRITERS = 4, SAVES = 10 };

static bool save_many(int writer)
{
    bool saved = true;
    for (int count = 0; count < SAVES; count++) {
        g_autofree char *name = g_strdup_printf("%d.%d", writer, count);
        saved = saved && ts_preset_save(name, "box", NULL);
    }
    return saved;
}

static void test_writers_lose_nothing(void)
{
    g_remove(FILE_NAME);
    for (int writer = 0; writer < WRITERS; writer++)
        if (fork() == 0)
            _exit(!save_many(writer));
    for (int status; wait(&status) > 0;)
        g_assert_cmpint(status, ==, 0);
    g_autoptr(TsPresetFile) file = ts_profile_read();
    g_assert_cmpint(g_hash_table_size(file->by_key), ==, (guint)WRITERS * SAVES);
}

/* Whatever lies between two sound presets, they stay sound, and one more is added at the end. */
static void test_fuzz(void)
{
    static const char *const scraps[] = {"\n",
                                         "\r",
                                         " ",
                                         ":",
                                         "#",
                                         "|",
                                         "'",
                                         "\"",
                                         "“",
                                         "\xe2\x80",
                                         "\ufeff",
                                         "x",
                                         "y",
                                         "box",
                                         "=",
                                         "preset name=",
                                         "convolve kernel="};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new("A: canny\nz");
        for (int count = 0; count < 20; count++)
            g_string_append(text, scraps[g_rand_int_range(random, 0, G_N_ELEMENTS(scraps))]);
        write_file(g_string_append(text, "\nB: median\n")->str);
        g_autofree char *listed = own_presets();
        g_assert_true(g_str_has_prefix(listed, "A=canny\n") &&
                      g_str_has_suffix(listed, "B=median\n"));
        g_autoptr(TsPresetFile) file = ts_profile_read();
        g_autoptr(TsPresetFile) longer = ts_preset_file_with(file, "C", "box");
        g_assert_cmpstr(ts_preset_file_find(longer, "C")->recipe, ==, "box");
        g_assert_true(g_str_has_prefix(longer->bytes->str, text->str));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    ts_presets_use_profile(".");
    g_test_add_func("/presets/built-in", test_built_in);
    g_test_add_func("/presets/names", test_names_are_text);
    g_test_add_func("/presets/edits", test_edits_keep_all_else);
    g_test_add_func("/presets/as-typed", test_as_people_type_it);
    g_test_add_func("/presets/kernel", test_a_kernel_keeps_its_lines);
    g_test_add_func("/presets/damage", test_damage_costs_no_other);
    g_test_add_func("/presets/nested", test_presets_in_presets);
    g_test_add_func("/presets/unreadable", test_an_unreadable_file_is_kept);
    g_test_add_func("/presets/link", test_a_link_and_a_mode_stay);
    g_test_add_func("/presets/writers", test_writers_lose_nothing);
    g_test_add_func("/presets/fuzz", test_fuzz);
    int status = g_test_run();
    g_remove(FILE_NAME);
    g_remove(".tessera-presets.lock");
    return status || g_rmdir(folder) != 0; /* which fails if a write left a draft behind */
}
