/* A short line is one level of exact weights. A long one is a row of equal pieces: the first level
 * adds up their places, and the second draws one piece. See docs/methods/lens.md. */
#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/spread.h"
#include "filters/shared.h"

static const TsParam length = {
    .key = "length",
    .label = N_("L_ength"),
    .help = N_("How far the picture moves"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 20},
    .max = 1000,
    .slider_max = 200,
    .in_pixels = true,
    .in_layer_name = true,
};

static bool moves(const TsSettings *settings)
{
    return ts_get_real(settings, "length") > 0;
}

static const TsParam angle = {
    .key = "angle",
    .label = N_("_Angle"),
    .help = N_("The direction of the movement, in degrees clockwise"),
    TS_ANY_ANGLE,
    .has_effect = moves,
};

static const double longest_exact = 48, shortest = 1e-4;

/* What it is worth, in taps, that the pieces need no interpolation at all. */
static const double taps_per_variance = 200;

/* Along the axis that it follows more closely, u, it runs from -half to half, and v is slope u. */
typedef struct {
    bool steep; /* u is y */
    double half, slope;
} Line;

typedef void AddTap(TsSpreadDraft *draft, int x, int y, double weight);

static void add(AddTap *add_tap, TsSpreadDraft *draft, Line line, int u, int v, double weight)
{
    add_tap(draft, line.steep ? v : u, line.steep ? u : v, weight);
}

static double tent(double distance)
{
    return fmax(1 - fabs(distance), 0);
}

/* The integral of pixel (u, v)'s bilinear weight along the line, from `from` to `to`. Between the
 * places where the line crosses a row or a column it is a parabola, and Simpson's rule exact. */
static double weight_along(Line line, double from, double to, int u, int v)
{
    double sum = 0, end = fmax(from, u - 1), last = fmin(to, u + 1);
    while (end < last) {
        double start = end;
        end = start < u ? fmin(last, u) : last;
        for (int row = v - 1; line.slope != 0 && row <= v + 1; row++)
            end = row / line.slope > start ? fmin(end, row / line.slope) : end;
        for (int node = 0; node <= 2; node++) {
            double at = start + (end - start) * node / 2;
            sum +=
                (end - start) * (node == 1 ? 4 : 1) / 6 * tent(at - u) * tent(at * line.slope - v);
        }
    }
    return sum;
}

static void draw(AddTap *add_tap, TsSpreadDraft *draft, Line line, double from, double to)
{
    double unit = fmin(2 * line.half, 1);
    for (int u = (int)floor(from); u <= (int)ceil(to); u++)
        for (int near = (int)floor(u * line.slope), v = near - 1; v <= near + 2; v++)
            add(add_tap, draft, line, u, v, weight_along(line, from, to, u, v) / unit);
}

/* On each side of the middle one. */
static int whole_pieces(Line line, int piece)
{
    return (int)(line.half / piece - 0.5);
}

/* Its taps, and the blur that placing the pieces between two rows adds. */
static double cost_of(Line line, int piece)
{
    int beside = whole_pieces(line, piece), count = 2 * beside + 1;
    double variance = 0, drawn = piece + 2 * line.half - count * piece;
    for (int index = 1; index <= beside; index++) {
        double v = index * piece * line.slope, between = v - floor(v);
        variance += between * (1 - between) * piece / line.half;
    }
    return 2 * count + (2 + 1.5 * fabs(line.slope)) * drawn + taps_per_variance * variance;
}

static void draw_in_pieces(TsSpreadDraft *draft, Line line)
{
    int piece = 2;
    for (int other = 3; other <= 2 * line.half / 3; other++)
        piece = cost_of(line, other) < cost_of(line, piece) ? other : piece;
    int beside = whole_pieces(line, piece);
    for (int u = -beside * piece; u <= beside * piece; u += piece)
        for (int above = (int)floor(u * line.slope), v = above; v <= above + 1; v++)
            add(ts_spread_take, draft, line, u, v, tent(u * line.slope - v));

    double covered = (beside + 0.5) * piece;
    ts_spread_begin_level(draft, false);
    draw(ts_spread_take, draft, line, -line.half, -covered);
    draw(ts_spread_take, draft, line, covered, line.half);
    draw(ts_spread_carry, draft, line, -piece / 2.0, piece / 2.0);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double distance = ts_get_real(settings, "length");
    if (distance < shortest)
        return colour;
    double turn = ts_get_real(settings, "angle") * M_PI / 180, x = cos(turn), y = sin(turn);
    bool steep = fabs(y) > fabs(x);
    Line line = {steep, distance / 2 * fabs(steep ? y : x), steep ? x / y : y / x};

    TsSpreadDraft draft = {0};
    ts_spread_begin_level(&draft, false);
    if (distance <= longest_exact)
        draw(ts_spread_take, &draft, line, -line.half, line.half);
    else
        draw_in_pieces(&draft, line);
    return ts_unweighted(ts_spread(ts_weighted(colour), &draft));
}

const TsFilter ts_motion_filter = {
    .name = "motion",
    .label = N_("Motion"),
    .purpose = N_("Streaks the picture along a line, as a moving camera does."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&length, &angle, &ts_border_param, &ts_linear_light_param, &ts_backend_param,
               &ts_outside_param},
    .build = build,
};
