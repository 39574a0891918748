/* An argument that is said to have no effect, and is greyed out for it, has none. */
#include <stdio.h>
#include <string.h>

#include "filters/filters.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { WIDTH = 24, HEIGHT = 18, CASES = 4, MOST_DRAWS = 2000, LONGEST = 4 };

static bool same_pixels(const TsView *a, const TsView *b)
{
    bool same = true;
    for (int y = 0; y < HEIGHT; y++)
        same &= memcmp(ts_view_at(a, 0, y), ts_view_at(b, 0, y), ts_view_row_bytes(a)) == 0;
    return same;
}

static TsSettings draw_cheap_settings(const TsFilter *filter, Random *random)
{
    TsSettings settings = settings_draw(filter, random);
    for (int index = 0; filter->params[index]; index++)
        if (filter->params[index]->in_pixels)
            settings.values[index].number = fmin(settings.values[index].number, LONGEST);
    return settings;
}

static void check_change(Case test, int index, TsValue other)
{
    const TsBackend *backend = backends_named("cpu")[0];
    Image source = case_paint(&test), before, after;
    TsError error = {""};
    bool ran = case_run(&test, backend, &source, &before, &error);
    test.settings.values[index] = other;
    ran &= case_run(&test, backend, &source, &after, &error);
    if (!CHECK(ran && same_pixels(&before.view, &after.view))) {
        printf("  %s has an effect. %s\n", test.settings.filter->params[index]->key, error.message);
        case_print(&test);
    }
    for (Image **image = (Image *[]){&source, &before, &after, NULL}; *image; image++)
        image_free(*image);
}

static void check_argument(const TsFilter *filter, int index)
{
    Random random = random_for(1, filter->name, index);
    int checked = 0;
    for (int draw = 0; draw < MOST_DRAWS && checked < CASES; draw++) {
        TsValue other = draw_cheap_settings(filter, &random).values[index];
        TsSettings settings = draw_cheap_settings(filter, &random);
        TsFormat format = {TS_F32, random_int(&random, 1, 4), TS_CURVE_SRGB};
        bool is_grey = ts_colour_channels(format.channels) == 1;
        if (ts_has_effect(&settings, index, is_grey) ||
            other.number == settings.values[index].number)
            continue;
        check_change(case_with(settings, (TsLayer){WIDTH, HEIGHT, format}), index, other);
        checked++;
    }
    if (!CHECK(checked == CASES))
        printf("  %s's %s is never idle\n", filter->name, filter->params[index]->key);
}

int main(void)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        for (int index = 0; (*filter)->params[index]; index++)
            if ((*filter)->params[index]->has_effect || (*filter)->params[index]->needs_colour)
                check_argument(*filter, index);
    return checks_exit_status();
}
