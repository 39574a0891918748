/* The dialog's mnemonics against the filters' descriptors. */
#include <glib.h>

#include "filters/filters.h"

/* Smoothing, Gradient, Detail, Filter, Presets, Reset, Cancel, OK, Advanced and Split view. */
static const char DIALOG_MNEMONICS[] = "sgdfprcovw";

static void test_mnemonics_are_unique(void)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        g_autoptr(GString) taken = g_string_new(DIALOG_MNEMONICS);
        for (const TsParam *const *param = (*filter)->params; *param; param++) {
            const char *mark = strchr((*param)->label, '_');
            if (!mark || strchr(taken->str, g_ascii_tolower(mark[1])))
                g_test_fail_printf("%s: \"%s\" needs a mnemonic other than %s", (*filter)->name,
                                   (*param)->label, taken->str);
            else
                g_string_append_c(taken, g_ascii_tolower(mark[1]));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dialog/mnemonics", test_mnemonics_are_unique);
    return g_test_run();
}
