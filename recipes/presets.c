#include "recipes/presets.h"

const TsPreset ts_presets[] = {
    {N_("Skin smoothing"), "guided", {{"radius", 8}, {"epsilon", 0.004}}},
    {N_("Noise reduction"), "denoise"},
    {N_("Dust removal"), "median", {{"radius", 3}, {"shape", .text = "circle"}}},
    {N_("Sky background"),
     "median",
     {{"radius", 100}, {"percentile", 35}, {"border", .text = "mirror"}}},
    {N_("Soft backdrop"), "lens", {{"radius", 40}, {"outside", .text = "ignore"}}},
    {N_("Pixelate"), "box", {{"radius-x", 7}, {"radius-y", 7}, {"step-x", 15}, {"step-y", 15}}},
    {N_("Line art"), "canny", {{"sigma", 2}, {"low", 0.03}, {"high", 0.08}}},
    {N_("Edge mask"),
     "gradient",
     {{"operator", .text = "smooth5"}, {"channels", .text = "luma"}, {"gain", 4}}},
    {N_("Seamless normal map"),
     "normal-map",
     {{"operator", .text = "scharr"}, {"border", .text = "wrap"}}},
    {N_("Fine sharpening"), "sharpen", {{"sigma", 0.8}, {"amount", 1}, {"threshold", 0.01}}},
    {N_("Local contrast"), "sharpen", {{"sigma", 50}, {"amount", 0.3}}},
    {N_("Emboss"), "convolve", {{"kernel", .text = "-2 -1  0\n-1  1  1\n 0  1  2"}}},
    {0},
};

TsSettings ts_preset_settings(const TsPreset *preset, const TsFilter *filter)
{
    TsSettings settings = ts_settings_initial(filter);
    for (const TsPresetValue *value = preset->values; value->key; value++) {
        int index = ts_param_index(filter, value->key);
        const TsParam *param = filter->params[index];
        if (param->type == TS_PARAM_CHOICE)
            settings.values[index].number = ts_choice_index(param, value->text);
        else
            settings.values[index] = (TsValue){value->number, value->text};
    }
    return settings;
}
