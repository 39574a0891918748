#include "filters/filters.h"
#include "filters/shared.h"

#include <math.h>

static const TsParam method = {
    .key = "method",
    .label = N_("_Method"),
    .help = N_("What smooths the Low layer: a median keeps edges out of High"),
    .type = TS_PARAM_CHOICE,
    /* The keys are filters' names. */
    .choices = (const TsChoice[]){{"gaussian", N_("Gaussian")}, {"median", N_("Median")}, {0}},
    .in_layer_name = true,
};

static const TsParam size = {
    .key = "size",
    .label = N_("Si_ze"),
    .help = N_("The Gaussian's sigma or the median's radius; smaller details go to High"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 8},
    .min = 1,
    .max = 500,
    .slider_min = 1,
    .slider_max = 100,
    .in_pixels = true,
    .in_layer_name = true,
};

TsSettings ts_split_low_settings(const TsSettings *split)
{
    const char *name = method.choices[ts_get_int(split, "method")].key;
    TsSettings low = ts_settings_initial(ts_filter_find(name));
    /* Each method takes the keys that it has. */
    ts_set_number(&low, "sigma-x", ts_get_real(split, "size"));
    ts_set_number(&low, "sigma-y", ts_get_real(split, "size"));
    ts_set_number(&low, "radius", round(ts_get_real(split, "size")));
    ts_set_number(&low, "border", ts_get_real(split, "border"));
    ts_set_number(&low, "light", ts_get_real(split, "light"));
    ts_set_number(&low, "backend", ts_get_real(split, "backend"));
    return low;
}

static void plan_low(const TsSettings *settings, TsPlan *plan)
{
    TsSettings low = ts_split_low_settings(settings);
    ts_settings_plan(&low, plan->source, plan, NULL);
}

const TsFilter ts_split = {
    .name = "split",
    .label = N_("Split"),
    .purpose = N_("Frequency separation: tone and texture on layers of their own, for retouching."),
    .family = TS_FAMILY_DETAIL,
    .params = {&method, &size, &ts_border_param, &ts_perceptual_light_param, &ts_backend_param},
    .plan = plan_low,
};
