/* A local Laplacian filter: see docs/methods/clarity.md. */
#include "core/arithmetic.h"
#include "filters/parts/coarse.h"
#include "filters/shared.h"

static const TsParam amount = {
    .key = "amount",
    .label = N_("A_mount"),
    .help = N_("1 doubles the contrast of texture; below 0 it is softened"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.5},
    .min = -1,
    .max = 4,
    .slider_min = -1,
    .slider_max = 2,
    .in_layer_name = true,
};

static bool changes_texture(const TsSettings *settings)
{
    return ts_get_real(settings, "amount") != 0;
}

static const TsParam range = {
    .key = "range",
    .label = N_("_Edge contrast"),
    .help = N_("Differences well above this are edges, and are left alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.15},
    .min = 0.02,
    .max = 0.5,
    .slider_min = 0.02,
    .slider_max = 0.5,
    .has_effect = changes_texture,
};

/* The top level's nodes are 256 pixels apart. */
enum { LEVELS = 4, SPACING = 4 };

/* At this the detail fades much as under a Gaussian whose sigma is the range. */
static const double ranges_to_cutoff = 2.5;

static TsPlane summarised(TsPlane fine, TsCoarse way)
{
    TsStage stage = {TS_STAGE_SUMMARISE, .resample = ts_way_down(way),
                     .output_format = {TS_F32, sizeof(TsSummary) / sizeof(float)}};
    TsPlane nodes = ts_stage_with(fine, stage, (TsSize){way.x.coarse, way.y.coarse}, NULL);
    /* A summary of zeros is black, but a transparent border's are empty. The outer nodes know. */
    if (nodes.node->border == TS_BORDER_ZERO)
        nodes.node->border = TS_BORDER_CLAMP;
    return ts_grid(nodes);
}

/* The detail that the levels from `coarse` up find in `fine`. The top has no `coarse_change`. */
static TsPlane remapped(TsPlane fine, TsPlane coarse, TsPlane coarse_change, TsCoarse way,
                        double cutoff)
{
    bool from_top = !coarse_change.node;
    TsStage stage = {TS_STAGE_REMAP, .resample = ts_way_up(way), .remap = {(float)cutoff, from_top},
                     .output_format = {TS_F32, 1}, .other_count = from_top ? 1 : 2};
    return ts_stage_with(coarse, stage, fine.node->size, (TsPlane[]){fine, coarse_change});
}

static TsPlane detail_of(TsPlane colour, double cutoff)
{
    TsPlane levels[LEVELS + 1] = {ts_grey(colour)}, change = {0};
    TsCoarse ways[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        ways[level] = ts_coarse(levels[level], SPACING);
        levels[level + 1] = summarised(levels[level], ways[level]);
    }
    for (int level = LEVELS - 1; level > 0; level--)
        change = remapped(levels[level], levels[level + 1], change, ways[level], cutoff);
    return remapped(ts_luma(colour), levels[1], ts_grid(change), ways[0], cutoff);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    if (!changes_texture(settings))
        return colour;
    TsPlane detail = detail_of(colour, ranges_to_cutoff * ts_get_real(settings, "range"));
    return ts_add_scaled(colour, detail, ts_get_real(settings, "amount"));
}

const TsFilter ts_clarity_filter = {
    .name = "clarity",
    .label = N_("Clarity"),
    .purpose = N_("Local contrast without halos: brings out texture of every size."),
    .family = TS_FAMILY_DETAIL,
    .params = {&amount, &range, &ts_border_param, &ts_perceptual_light_param, &ts_backend_param},
    .build = build,
};
