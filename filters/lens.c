/* The aperture is cut into squares, large ones inside and single pixels along its edge. Each size
 * is a level, and four of a level's squares make one of the level before. See docs/methods/lens.md.
 */
#include <math.h>

#include "filters/parts/optics.h"
#include "filters/parts/spread.h"
#include "filters/shared.h"

/* Beyond the first radius three pixels in four are interpolated, which blurs the edge by 1.42
 * pixels at most. Beyond the second it may also stray by the slack, wherever that saves cutting a
 * square. */
static const double widest_exact = 48, widest_without_slack = 128, slack = 0.55;

/* Larger squares would be too few to pay for their level. */
static const double radius_per_side = 2.5;

typedef struct {
    TsAperture aperture;
    double radius;
    double inner, outer; /* a square within `inner` is whole, and a pixel beyond `outer` is out */
} Disc;

/* As offsets to the pixels that are read. */
typedef struct {
    int x, y, side;
} Square;

static double distance_of(const Disc *disc, double x, double y)
{
    return ts_aperture_distance(&disc->aperture, -x, -y);
}

/* The aperture is convex, so the corners tell. */
static bool is_whole(const Disc *disc, Square square)
{
    int right = square.x + square.side - 1, bottom = square.y + square.side - 1;
    return square.side > 1 &&
           fmax(fmax(distance_of(disc, square.x, square.y), distance_of(disc, right, square.y)),
                fmax(distance_of(disc, square.x, bottom), distance_of(disc, right, bottom))) <=
               disc->inner;
}

static bool is_far_out(const Disc *disc, Square square)
{
    double half = (square.side - 1) / 2.0;
    return distance_of(disc, square.x + half, square.y + half) - M_SQRT2 * half >= disc->outer;
}

static double pixel_weight(const Disc *disc, int x, int y)
{
    return disc->inner > disc->outer ? 1 : fmin(disc->outer - distance_of(disc, x, y), 1);
}

/* Takes the squares of one side from within `square`, in an order that keeps neighbours together.
 * Those in a whole square of up to `largest` are in an earlier level. */
/* NOLINTNEXTLINE(misc-no-recursion): each call halves the side. */
static void take_squares(TsSpreadDraft *draft, const Disc *disc, Square square, int side,
                         int largest)
{
    if (is_far_out(disc, square))
        return;
    bool whole = square.side <= largest && is_whole(disc, square);
    if (square.side == side)
        ts_spread_take(draft, square.x, square.y,
                       side == 1 ? pixel_weight(disc, square.x, square.y) : whole);
    for (int part = 0, half = square.side / 2; !whole && half >= side && part < 4; part++)
        take_squares(draft, disc,
                     (Square){square.x + part % 2 * half, square.y + part / 2 * half, half}, side,
                     largest);
}

static TsPlane spread_over_disc(TsPlane plane, const void *context)
{
    enum { ROOT = 2048 };
    const Disc *disc = context;
    int largest = 1;
    while (2 * largest * radius_per_side <= disc->radius)
        largest *= 2;

    bool halved = disc->radius > widest_exact;
    TsSpreadDraft draft = {{.halved = halved}};
    for (int side = largest; side >= 1; side /= 2) {
        int step = side >> halved;
        ts_spread_begin_level(&draft, halved && side > 1);
        take_squares(&draft, disc, (Square){-ROOT / 2, -ROOT / 2, ROOT}, side, largest);
        if (step == 0) /* binning has done the rest */
            ts_spread_carry(&draft, 0, 0, 4);
        for (int part = 0; step > 0 && side < largest && part < 4; part++)
            ts_spread_carry(&draft, part % 2 * step, part / 2 * step, 1);
    }
    return ts_spread(plane, &draft);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double radius = ts_get_real(settings, "radius");
    if (radius < 0.5)
        return colour;
    double margin = radius > widest_without_slack ? -slack : 0.5;
    Disc disc = {ts_chosen_aperture(settings), radius, radius - margin, radius + margin};
    return ts_blur_with_highlights(settings, colour, spread_over_disc, &disc);
}

const TsFilter ts_lens_filter = {
    .name = "lens",
    .label = N_("Lens"),
    .purpose = N_("Puts the picture out of focus: each point of light becomes a disc."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&ts_lens_radius_param, &ts_blades_param, &ts_blade_angle_param, &ts_highlights_param,
               &ts_border_param, &ts_linear_light_param, &ts_backend_param, &ts_outside_param},
    .build = build,
};
