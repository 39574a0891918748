/* Depth is cut into slices whose radii differ by a factor of two or so. See docs/methods/lens.md.
 */
#include <math.h>
#include <stdlib.h>

#include "filters/parts/optics.h"
#include "filters/shared.h"

static const TsParam map = {
    .key = "map",
    .label = N_("_Map"),
    .help = N_("A layer, mask or channel whose brightness is the depth: white is near"),
    .type = TS_PARAM_MAP,
    .initial = {.text = ""},
};

static const TsParam focus = {
    .key = "focus",
    .label = N_("Focus dep_th"),
    .help = N_("The depth that stays sharp"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .max = 1,
    .slider_max = 1,
};

/* The radii, in pixels, at which the slices on each side of the focus end, and their cells. */
static const struct {
    double radius;
    int shift;
} ends[] = {{0.5}, {1.5}, {3}, {6}, {12}, {24, 1}, {48, 1}, {96, 2}, {192, 3}, {INFINITY, 3}};

enum { CODES = TS_NEAREST - TS_FARTHEST };

/* Enough for a triangle with the largest radius in cells. */
enum { MOST_TAPS = 8192 };

typedef struct {
    TsPlane depth;
    TsStage stage;
} Scene;

/* Which end applies to a signed radius; negative behind the focus. */
static int slice_number(double radius)
{
    int number = fabs(radius) >= ends[0].radius;
    while (number && fabs(radius) > ends[number].radius)
        number++;
    return radius < 0 ? -number : number;
}

static void cut_slices(TsDefocus *defocus, double per_code)
{
    for (int first = TS_FARTHEST, last; first <= TS_NEAREST; first = last + 1) {
        int number = slice_number((first - (double)defocus->focus) * per_code);
        last = first;
        for (int step = 1 << 15; step; step /= 2)
            if (last + step <= TS_NEAREST &&
                slice_number((last + step - (double)defocus->focus) * per_code) == number)
                last += step;
        int shift = ends[abs(number)].shift;
        defocus->slices[defocus->slice_count++] =
            (TsSlice){first, last, shift, number ? (float)ldexp(per_code, -shift) : 0,
                      .sees_behind = number > 0};
    }
}

/* Beyond this distance, in cells, a slice has no weight. */
static double slice_edge(const TsDefocus *defocus, const TsSlice *slice)
{
    double middle = defocus->focus;
    return fmax(middle - slice->first, slice->last - middle) * slice->per_code + 0.5;
}

static int by_distance(const void *one, const void *other)
{
    const TsApertureTap *a = one, *b = other;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void list_taps(TsDefocus *defocus, const TsAperture *aperture, TsPlane owner)
{
    TsApertureTap taps[MOST_TAPS];
    double edge = 0;
    for (int index = 0; index < defocus->slice_count; index++)
        edge = fmax(edge, slice_edge(defocus, &defocus->slices[index]));
    int reach = (int)(edge * ts_aperture_extent(aperture)), count = 0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            float distance = (float)ts_aperture_distance(aperture, -x, -y);
            if (distance < edge)
                taps[count++] = (TsApertureTap){(int16_t)x, (int16_t)y, distance};
        }
    qsort(taps, (size_t)count, sizeof *taps, by_distance);
    defocus->taps = ts_table(owner, taps, sizeof *taps * (size_t)count);
    defocus->tap_count = count;
}

/* Returns the longest reach, in pixels. */
static int share_taps(TsDefocus *defocus)
{
    int longest = 0;
    for (TsSlice *slice = defocus->slices; slice < defocus->slices + defocus->slice_count;
         slice++) {
        double edge = slice_edge(defocus, slice);
        for (const TsApertureTap *tap = defocus->taps;
             slice->tap_count < defocus->tap_count && tap->distance < edge;
             tap++, slice->tap_count++)
            slice->reach = ts_max(slice->reach, ts_max(abs(tap->x), abs(tap->y)));
        longest = ts_max(longest, ts_slice_reach(slice));
    }
    return longest;
}

static TsPlane depth_of(TsPlane colour)
{
    TsPlane codes =
        ts_stage(ts_map(colour), (TsStage){TS_STAGE_DEPTH, .output_format = {TS_U16, 1}});
    return ts_stage(codes, (TsStage){TS_STAGE_FILL_HOLES});
}

static TsPlane defocused(TsPlane plane, const void *context)
{
    const Scene *scene = context;
    return ts_stage_with(plane, scene->stage, plane.node->size, &scene->depth);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsAperture aperture = ts_chosen_aperture(settings);
    TsDefocus defocus = {.focus = (float)(TS_FARTHEST + CODES * ts_get_real(settings, "focus")),
                         .area = (float)ts_aperture_area(&aperture)};
    cut_slices(&defocus, ts_get_real(settings, "radius") / CODES);
    list_taps(&defocus, &aperture, colour);
    int reach = share_taps(&defocus);
    Scene scene = {depth_of(colour),
                   {TS_STAGE_DEFOCUS, reach, reach, .defocus = defocus, .other_count = 1}};
    return ts_blur_with_highlights(settings, colour, defocused, &scene);
}

const TsFilter ts_depth_of_field_filter = {
    .name = "depth-of-field",
    .label = N_("Depth of Field"),
    .purpose = N_("Keeps one depth of a map sharp, and blurs the rest as a lens would."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&ts_lens_radius_param, &ts_blades_param, &ts_blade_angle_param, &ts_highlights_param,
               &map, &focus, &ts_border_param, &ts_linear_light_param, &ts_backend_param,
               &ts_outside_param},
    .build = build,
};
