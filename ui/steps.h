/* The filters in a row that the user is putting together. */
#pragma once

#include "recipes/recipe.h"

/* It owns its texts. There is always a step, and `current` is one of them. */
typedef struct {
    int count, current;
    TsSettings settings[TS_MAX_RECIPE_STEPS];
    bool is_off[TS_MAX_RECIPE_STEPS];
} TsSteps;

/* Both copy the texts, and need ts_steps_clear. */
TsSteps ts_steps_of(const TsSettings *settings, int count);
TsSteps ts_steps_copy(const TsSteps *steps);
void ts_steps_clear(TsSteps *steps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsSteps, ts_steps_clear)

/* Lists the steps that are on, which borrow their texts, and returns their number. */
int ts_steps_that_are_on(const TsSteps *steps, TsSettings on[TS_MAX_RECIPE_STEPS]);

/* Those steps as a recipe; NULL if there are none. Free it. */
char *ts_steps_print(const TsSteps *steps);

void ts_steps_set(TsSteps *steps, int index, const TsSettings *settings);

/* These act at the current step, if they can. A new step follows it, and becomes current. */
void ts_steps_add(TsSteps *steps, const TsSettings *settings);
void ts_steps_remove(TsSteps *steps);
void ts_steps_move(TsSteps *steps, int by); /* 1 or -1 */
