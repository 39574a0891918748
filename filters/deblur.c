/* Rounds of a regularised inverse, each followed by the denoiser. See docs/methods/deblur.md. */
#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/blurs.h"
#include "filters/parts/coarse.h"
#include "filters/parts/gaussian.h"
#include "filters/parts/inverse.h"
#include "filters/parts/noise.h"
#include "filters/shared.h"

static const TsParam kind = {
    .key = "blur",
    .label = N_("Bl_ur"),
    .help = N_("What blurred the picture"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_BLUR_GAUSSIAN] = {"gaussian", N_("Softness (Gaussian)")},
            [TS_BLUR_DISC] = {"disc", N_("Missed focus (disc)")},
            [TS_BLUR_MOTION] = {"motion", N_("Motion")},
            {0},
        },
    .in_layer_name = true,
};

static const TsParam size = {
    .key = "size",
    .label = N_("Si_ze"),
    .help = N_("The blur's sigma, radius or length; too much makes halos"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .min = 0.3,
    .max = 50,
    .slider_min = 0.3,
    .slider_max = 20,
    .in_pixels = true,
    .in_layer_name = true,
};

static bool is_motion(const TsSettings *settings)
{
    return ts_get_int(settings, "blur") == TS_BLUR_MOTION;
}

static const TsParam angle = {
    .key = "angle",
    .label = N_("_Angle"),
    .help = N_("The direction of motion, in degrees clockwise from the horizontal"),
    TS_ANY_ANGLE,
    .has_effect = is_motion,
};

/* Of the inverse: a gentle one first settles what lies past the edges. */
static const double gentle_damping = 0.012, firm_damping = 0.0012;

/* For each round: the variance of the estimate's error, over that of the noise. */
static const double doubts[] = {1000, 140, 20};

enum { ROUNDS = sizeof doubts / sizeof *doubts };

static const float noise_strength = 0.9f;

typedef struct {
    TsBlur blur;
    TsPlane known; /* as from ts_known */
    TsRect bounds; /* its part that holds only light that was seen */
    TsPlane noise;
    TsAssumedNoise assumed; /* but for the response */
} Problem;

typedef struct {
    TsStage stage;
    TsInverseResponse response;
} Inverse;

static Inverse inverse_of(const Problem *problem, const TsKernel *kernel, double damping)
{
    TsKernel window;
    ts_inverse_window(problem->blur, &window);
    TsInverseResponse response = ts_invert(kernel, damping, &window);
    return (Inverse){ts_kernel_stage(&window, problem->known), response};
}

/* Adds the inverse of what the blurred estimate fails to explain, as far as anything was seen. */
static TsPlane corrected(TsPlane estimate, TsPlane seen, const TsStage *blur,
                         const Inverse *inverse)
{
    TsPlane unexplained = ts_over(seen, ts_stage(estimate, *blur), 0);
    return ts_add_scaled(ts_stage(unexplained, inverse->stage), estimate, 1);
}

static TsAssumedNoise noise_after(const Problem *problem, const Inverse *inverse, double doubt)
{
    TsAssumedNoise assumed = problem->assumed;
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        assumed.response[frequency] =
            (float)(inverse->response.noise[frequency] + doubt * inverse->response.lost[frequency]);
    return assumed;
}

static TsPlane colour_with_margin(TsPlane colour, int margin)
{
    return ts_offset(ts_with_margin(colour, (TsKnown){margin}), 0);
}

/* The local mean square of the brightness that a model fails to explain. */
static TsPlane energy_beside(TsPlane seen, TsPlane model)
{
    const double window = 12;
    TsPlane error = ts_offset(ts_luma(ts_over(seen, model, 0)), 0);
    return ts_gaussian(ts_multiply(error, error), window, window);
}

/* Goes back to the layer where that is sharper than the blur allows. There the estimate has moved
 * far, and yet explains the layer little better. */
static TsPlane where_plausible(TsPlane estimate, TsPlane layer, TsPlane seen, const TsStage *blur)
{
    const double least_energy = 1e-20, half_trusted = 2;
    TsPlane before = energy_beside(seen, ts_stage(ts_luma(layer), *blur));
    TsPlane after = energy_beside(seen, ts_stage(ts_luma(estimate), *blur));
    /* Taking noise away counts in both, and is no cause for doubt. */
    TsPlane moved = ts_add_scaled(energy_beside(seen, estimate), after, -1);
    moved = ts_maximum(moved, ts_scale(after, 0, 0));
    TsPlane doubt = ts_scale(ts_multiply(ts_divide(moved, before, least_energy, 0),
                                         ts_divide(after, before, least_energy, 0)),
                             1 / half_trusted, 0);
    TsPlane divisor = ts_offset(ts_multiply(ts_multiply(doubt, doubt), doubt), 1);
    return ts_add_scaled(ts_divide(ts_subtract(estimate, layer), divisor, 0, 0), layer, 1);
}

/* The estimate has a margin, for the light that came from outside. */
static TsPlane restored(const Problem *problem)
{
    TsKernel kernel;
    ts_blur_kernel(problem->blur, &kernel);
    TsStage blur = ts_kernel_stage(&kernel, problem->known);
    Inverse gentle = inverse_of(problem, &kernel, gentle_damping);
    Inverse firm = inverse_of(problem, &kernel, firm_damping);

    int reach = ts_max(kernel.reach.width, kernel.reach.height);
    bool has_edges = problem->known.node->border != TS_BORDER_WRAP;
    TsKnown view = {has_edges ? reach + TS_BLOCK : 0, has_edges, problem->bounds};
    TsPlane layer = ts_unweighted(problem->known);
    TsPlane first = colour_with_margin(ts_filled(problem->known), view.margin);
    TsPlane estimate = corrected(first, ts_with_margin(layer, view), &blur, &gentle);

    /* The firm inverse would ring where what was seen ends abruptly. */
    view.feather = (problem->blur.kind == TS_BLUR_GAUSSIAN ? 0.6f : 1.2f) * (float)reach;
    TsPlane seen = ts_with_margin(layer, view);
    for (int round = 0; round < ROUNDS; round++) {
        TsAssumedNoise assumed = noise_after(problem, &firm, doubts[round]);
        TsPlane noisy = corrected(ts_grid(estimate), seen, &blur, &firm);
        estimate = ts_thresholded(noisy, problem->noise, assumed);
        if (round == ROUNDS - 1)
            estimate = ts_wiener(noisy, estimate, problem->noise, assumed);
    }
    if (problem->blur.kind == TS_BLUR_GAUSSIAN && problem->blur.variance == 0)
        estimate = where_plausible(ts_grid(estimate), first, seen, &blur);
    return colour_with_margin(estimate, -view.margin);
}

/* The outer nodes of a coarse grid have taken in what the border made up. */
static int outer_nodes(TsCoarseAxis axis)
{
    return 2 - (int)(axis.shift / axis.step);
}

static TsPlane build(const TsSettings *settings, TsPlane layer)
{
    TsBlur blur = {(TsBlurKind)ts_get_int(settings, "blur"), ts_get_real(settings, "size"),
                   ts_get_real(settings, "angle") * M_PI / 180};
    int spacing = ts_blur_spacing(blur);
    float strength = noise_strength / (float)(spacing * spacing);
    TsPlane known = ts_known(layer);
    Problem problem = {
        .blur = blur,
        .known = known,
        .bounds = ts_layer_rect(ts_node_layer(known.node)),
        .noise = ts_noise_of(known,
                             (TsNoiseFit){(float)ts_get_real(settings, "noise"), .blurred = true}),
        .assumed = {ts_min(ilogb(spacing), TS_NOISE_LEVELS - 1), {strength, strength, strength}},
    };
    if (spacing == 1)
        return restored(&problem);

    /* So wide a blur has left nothing that a coarse grid could not hold. The splines there and
     * back, each of variance 1/3, are undone with it. */
    TsCoarse way = ts_coarse(known, spacing);
    problem.known = ts_reduced(known, way);
    problem.blur.size /= spacing;
    problem.blur.variance = 2.0 / 3;
    problem.bounds = ts_rect_grow((TsRect){0, 0, way.x.coarse, way.y.coarse}, -outer_nodes(way.x),
                                  -outer_nodes(way.y));
    return ts_expanded(ts_grid(restored(&problem)), way);
}

const TsFilter ts_deblur_filter = {
    .name = "deblur",
    .label = N_("Deblur"),
    .purpose = N_("Undoes softness, missed focus or motion, without raising the noise."),
    .family = TS_FAMILY_DETAIL,
    .params = {&kind, &size, &angle, &ts_noise_param, &ts_mirror_border_param,
               &ts_linear_light_param, &ts_backend_param},
    .build = build,
};
