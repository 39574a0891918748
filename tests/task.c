/* What of a task needs no GIMP. */
#include "recipes/task.h"

#include <glib.h>

#include "filters/filters.h"
#include "tests/support/checks.h"

static bool has_arguments(const TsFilter *filter, const char *expected)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    TsArguments arguments = ts_arguments_of(filter);
    for (const TsParam *const *param = arguments.params; *param; param++)
        g_string_append_printf(keys, "%s ", (*param)->key);
    return g_str_equal(g_strchomp(keys->str), expected);
}

static void a_later_release_appends_after_result(void)
{
    const TsParam old = {"old"}, newer = {"newer"}, newest = {"newest"};
    CHECK(has_arguments(&(TsFilter){.params = {&old}}, "old source result"));
    CHECK(has_arguments(&(TsFilter){.params = {&old, &newer, &newest}, .late_params = 2},
                        "old source result newer newest"));
}

static bool is_possible(const char *name, TsResult result, TsTarget target)
{
    TsSettings step = ts_settings_initial(ts_filter_find(name));
    return ts_task_check(&(TsTask){&step, 1, .result = result}, &target, NULL);
}

static void only_a_normal_map_gains_colour(void)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        TsSettings step = ts_settings_initial(*filter);
        CHECK(ts_step_gains_colour(&step) == g_str_equal((*filter)->name, "normal-map"));
    }
}

static void new_layers_suit_any_target(void)
{
    TsTarget worst = {.is_grey = true, .is_locked = true, .is_derived = true, .lacks_module = true};
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        CHECK(is_possible((*filter)->name, TS_RESULT_LAYER, worst));
        CHECK(is_possible((*filter)->name, TS_RESULT_MASKED_LAYER, worst));
    }
    CHECK(!ts_task_check(&(TsTask){0}, &worst, NULL));
}

int main(void)
{
    a_later_release_appends_after_result();
    only_a_normal_map_gains_colour();
    new_layers_suit_any_target();
    return checks_exit_status();
}
