#include "ui/steps.h"

#include "gegl/properties.h"

TsSteps ts_steps_of(const TsSettings *settings, int count)
{
    TsSteps steps = {count};
    for (int index = 0; index < count; index++)
        steps.settings[index] = ts_settings_copy(&settings[index]);
    return steps;
}

TsSteps ts_steps_copy(const TsSteps *steps)
{
    TsSteps copy = *steps;
    for (int index = 0; index < steps->count; index++)
        copy.settings[index] = ts_settings_copy(&steps->settings[index]);
    return copy;
}

void ts_steps_clear(TsSteps *steps)
{
    while (steps->count > 0)
        ts_settings_clear(&steps->settings[--steps->count]);
}

int ts_steps_that_are_on(const TsSteps *steps, TsSettings on[TS_MAX_RECIPE_STEPS])
{
    int count = 0;
    for (int index = 0; index < steps->count; index++)
        if (!steps->is_off[index])
            on[count++] = steps->settings[index];
    return count;
}

char *ts_steps_print(const TsSteps *steps)
{
    TsSettings on[TS_MAX_RECIPE_STEPS];
    int count = ts_steps_that_are_on(steps, on);
    return count ? ts_recipe_print(on, count) : NULL;
}

void ts_steps_set(TsSteps *steps, int index, const TsSettings *settings)
{
    TsSettings old = steps->settings[index];
    steps->settings[index] = ts_settings_copy(settings);
    ts_settings_clear(&old);
}

static void swap(TsSteps *steps, int one, int other)
{
    TsSettings settings = steps->settings[one];
    bool is_off = steps->is_off[one];
    steps->settings[one] = steps->settings[other];
    steps->is_off[one] = steps->is_off[other];
    steps->settings[other] = settings;
    steps->is_off[other] = is_off;
}

void ts_steps_add(TsSteps *steps, const TsSettings *settings)
{
    if (steps->count == TS_MAX_RECIPE_STEPS)
        return;
    steps->settings[steps->count] = ts_settings_copy(settings);
    steps->is_off[steps->count] = false;
    steps->current++;
    for (int index = steps->count++; index > steps->current; index--)
        swap(steps, index, index - 1);
}

void ts_steps_remove(TsSteps *steps)
{
    if (steps->count == 1)
        return;
    steps->count--;
    for (int index = steps->current; index < steps->count; index++)
        swap(steps, index, index + 1);
    ts_settings_clear(&steps->settings[steps->count]);
    steps->current = MIN(steps->current, steps->count - 1);
    /* A lone step has no switch. */
    steps->is_off[0] &= steps->count > 1;
}

void ts_steps_move(TsSteps *steps, int by)
{
    int place = steps->current + by;
    if (place < 0 || place >= steps->count)
        return;
    swap(steps, steps->current, place);
    steps->current = place;
}
