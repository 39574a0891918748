/* The Presets button: the built-in ones and the user's own, with Save, Rename and Delete. */
#pragma once

#include "recipes/recipe.h"
#include "ui/widgets.h"

typedef struct {
    GtkWindow *window;
    GtkWidget *notice;
    const TsFilter *only; /* leaves out what is not one step of this filter; NULL for all */
    void (*load)(void *owner, const char *recipe);
    /* The recipe to save; NULL if there is none, and the user has been told why. Free it. */
    char *(*print)(void *owner);
    void *owner;
} TsPresetUser;

GtkWidget *ts_preset_button_new(TsPresetUser user);
