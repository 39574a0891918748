/* The procedure that applies a recipe to drawables. */
#pragma once

#include <libgimp/gimp.h>

#define TS_RECIPE_PROCEDURE "tessera-recipe"

GimpProcedure *ts_recipe_procedure_new(GimpPlugIn *plug_in);
