/* os/ under Windows. Given arguments, this program prints them, each followed by a bar. */
#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/child.h"
#include "os/files.h"
#include "os/processes.h"

static const char *const words[] = {
    "plain",
    "",
    "two words",
    "\"quoted\" & | ^",
    "C:\\a b\\",
    "\\\\\"",
    "\"",
    "100% %PATH%",
    "日本語 é",
    "\\%\\",
    "(if (defined? 'x) \"\\n\")",
};

static char *self;

static void expect_echo(const char *output, const char *word)
{
    g_autofree char *expected = g_strconcat(word, "|end|", NULL);
    g_assert_cmpstr(output, ==, expected);
}

static void test_a_child_gets_its_words(void)
{
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        g_autofree char *output = ts_output_of((const char *[]){self, words[index], "end", NULL});
        expect_echo(output, words[index]);
    }
}

static void test_cmd_passes_words_on(void)
{
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        g_autofree char *program = ts_shell_word(self), *word = ts_shell_word(words[index]);
        g_autofree char *line = g_strdup_printf("%s %s end >echo", program, word), *output = NULL;
        g_assert_cmpint(system(line), ==, 0); /* NOLINT: the shell is what is tested */
        g_assert_true(g_file_get_contents("echo", &output, NULL, NULL));
        expect_echo(output, words[index]);
    }
}

static void test_names(void)
{
    g_assert_true(g_file_set_contents("Éa", "1", -1, NULL) &&
                  g_file_set_contents("b", "2", -1, NULL));
    g_autofree char *real = ts_path_real(".\\éA"), *absolute = ts_path_absolute("Éa");
    g_autofree char *on_drive = g_strdup_printf("%c:Éa", *absolute);
    g_autofree char *from_drive = ts_path_absolute(on_drive);
    g_assert_true(g_path_is_absolute(real) && real[1] == ':');
    g_assert_cmpstr(from_drive, ==, absolute);
    g_assert_true(ts_paths_are_one_file(real, "éa") && !ts_paths_are_one_file(real, "b"));
    g_assert_true(!ts_path_real("none") && errno == ENOENT);
    g_assert_true(!ts_file_claim_name("b", "ÉA") && errno == EEXIST);
    g_assert_true(ts_file_claim_name("b", "c") && g_file_test("c", G_FILE_TEST_EXISTS));
}

static void test_processes(void)
{
    g_assert_false(ts_process_has_ended(ts_process_id()));
    g_assert_true(ts_process_has_ended(G_MAXINT / 4 * 4));
    g_autoptr(GError) error = NULL;
    g_assert_null(ts_child_start((const char *[]){"no such program", NULL}, NULL, &error));
    g_assert_nonnull(strstr(error->message, "no such program"));
}

static gpointer lock_and_note(gpointer has_lock)
{
    g_autofd int lock = ts_file_lock("lock");
    g_atomic_int_set((int *)has_lock, lock >= 0);
    return NULL;
}

static void test_a_lock_is_waited_for(void)
{
    int lock = ts_file_lock("lock"), other_has_it = FALSE;
    GThread *other = g_thread_new("other", lock_and_note, &other_has_it);
    g_usleep(G_USEC_PER_SEC / 5);
    g_assert_false(g_atomic_int_get(&other_has_it));
    g_assert_true(g_close(lock, NULL));
    g_thread_join(other);
    g_assert_true(other_has_it);
}

int main(int argc, char **argv)
{
    for (int index = 1; index < argc; index++)
        printf("%s|", argv[index]);
    if (argc > 1)
        return EXIT_SUCCESS;
    self = ts_file_of_function(test_names);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/os/child", test_a_child_gets_its_words);
    g_test_add_func("/os/cmd", test_cmd_passes_words_on);
    g_test_add_func("/os/names", test_names);
    g_test_add_func("/os/lock", test_a_lock_is_waited_for);
    g_test_add_func("/os/processes", test_processes);
    return g_test_run();
}
