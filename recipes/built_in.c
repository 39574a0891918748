#include "recipes/built_in.h"

#include "core/filter.h" /* N_ */
#include "recipes/preset_file.h"

/* Recipes name these, so a released name stays. */
const TsBuiltInPreset ts_built_in_presets[] = {
    {N_("Skin smoothing"), "guided radius=16 epsilon=0.005 amount=0.8 texture=2"},
    {N_("Noise reduction"), "denoise"},
    {N_("Dust removal"), "median radius=3 shape=circle"},
    {N_("Sky background"), "median radius=100 percentile=35 border=mirror"},
    {N_("Soft backdrop"), "lens radius=40 outside=ignore"},
    {N_("Pixelate"), "box radius=7 step=15"},
    {N_("Hot pixels"), "median radius=1 threshold=0.1"},
    {N_("Even background"), "high-pass background=dark size=25 offset=0 border=mirror"},
    {N_("Scanned page"), "high-pass background=light size=25 mode=divide border=mirror"},
    {N_("Line art"), "canny sigma=2 low=0.03 high=0.08"},
    {N_("Fibres"), "ridges sigma=1.5 scales=4 gain=10"},
    {N_("Edge mask"), "gradient operator=smooth5 channels=luma gain=4"},
    {N_("Normal map of a tiling texture"), "normal-map operator=scharr border=wrap",
     .former_name = "Seamless normal map"},
    {N_("Curvature map"), "laplacian sigma=2 channels=luma gain=-60 light=stored"},
    {N_("Fine sharpening"), "sharpen sigma=0.8 amount=1 threshold=0.01"},
    {N_("Local contrast"), "clarity amount=0.5 range=0.1"},
    {N_("Emboss"), "convolve kernel=\"-2 -1  0\n-1  1  1\n 0  1  2\""},
    {0},
};

const TsBuiltInPreset *ts_built_in_find(const char *name)
{
    g_autofree char *key = ts_preset_key(name);
    for (const TsBuiltInPreset *preset = ts_built_in_presets; preset->name; preset++)
        if (g_ascii_strcasecmp(preset->name, key) == 0 ||
            (preset->former_name && g_ascii_strcasecmp(preset->former_name, key) == 0))
            return preset;
    return NULL;
}
