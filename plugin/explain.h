#pragma once

#include "recipes/recipe.h"

/* Tells the command how each step would run on a photograph of 24 megapixels. */
bool ts_explain_send(const TsRecipe *recipe, GError **error);
