/* The blurs of a camera: lens, motion and depth-of-field. */
#include <math.h>
#include <stdlib.h>

#include "tests/reference/formulas.h"

/* Of some light: its colour times its weight, that weight, and its alpha. */
enum { WEIGHT = 3, ALPHA, QUANTITIES };

typedef struct {
    double of[QUANTITIES];
} Light;

typedef struct {
    const Picture *layer;
    TsBorder border;
    double radius, highlights, focus;
    int blades;
    double cosines[12], sines[12];
} Camera;

static Camera camera_for(const TsSettings *settings, const Picture *layer)
{
    Camera camera = {layer,
                     setting_border(settings),
                     setting_or_zero(settings, "radius"),
                     setting_or_zero(settings, "highlights"),
                     setting_or_zero(settings, "focus"),
                     (int)setting_or_zero(settings, "blades")};
    for (int k = 0; k < camera.blades; k++) {
        double theta = (ts_get_real(settings, "angle") + 360.0 * k / camera.blades) * M_PI / 180;
        camera.cosines[k] = cos(theta);
        camera.sines[k] = sin(theta);
    }
    return camera;
}

static double aperture_weight(const Camera *camera, double radius, int x, int y)
{
    double d = camera->blades < 3 ? sqrt(x * x + y * y) : 0;
    for (int k = 0; camera->blades >= 3 && k < camera->blades; k++) {
        double along = x * camera->cosines[k] + y * camera->sines[k];
        d = along > d ? along : d;
    }
    double weight = radius + 0.5 - d;
    return weight < 0 ? 0 : weight > 1 ? 1 : weight;
}

static int aperture_reach(int blades, double radius)
{
    return (int)((radius + 0.5) / (blades < 3 ? 1 : cos(M_PI / blades)));
}

static Light light_at(const Camera *camera, int x, int y)
{
    const double *pixel = picture_extended_at(camera->layer, camera->border, x, y);
    int channels = camera->layer->channels;
    double alpha = pixel_alpha(pixel, channels);
    if (alpha == 0)
        return (Light){0};
    double luma =
        channels < 3 ? pixel[0] : 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
    double t = luma < 0.5 ? 0 : luma > 1 ? 1 : 2 * luma - 1;
    Light light = {{[WEIGHT] = alpha * (1 + 100 * camera->highlights * t * t), [ALPHA] = alpha}};
    for (int c = 0; c < ts_colour_channels(channels); c++)
        light.of[c] = light.of[WEIGHT] * pixel[c];
    return light;
}

static void add_light(Light *sum, double weight, Light light)
{
    for (int index = 0; weight > 0 && index < QUANTITIES; index++)
        sum->of[index] += weight * light.of[index];
}

static Light scaled(double factor, Light light)
{
    Light product = {0};
    add_light(&product, factor, light);
    return product;
}

typedef Light Exposure(const TsSettings *settings, const Camera *camera, int x, int y);

static Picture develop(const TsSettings *settings, const Picture *layer, TsRect region,
                       Exposure *exposure)
{
    Camera camera = camera_for(settings, layer);
    Picture result = picture_new(region, layer->channels);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            Light light = exposure(settings, &camera, x, y);
            double *pixel = picture_at(&result, x, y);
            pixel[layer->channels - 1] = light.of[ALPHA];
            for (int c = 0; c < ts_colour_channels(layer->channels); c++)
                pixel[c] = light.of[WEIGHT] == 0 ? 0 : light.of[c] / light.of[WEIGHT];
        }
    return result;
}

static Light through_lens(const TsSettings *settings, const Camera *camera, int x, int y)
{
    (void)settings;
    int reach = camera->radius < 0.5 ? 0 : aperture_reach(camera->blades, camera->radius);
    Light sum = {0};
    double total = 0;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            double weight = aperture_weight(camera, camera->radius, dx, dy);
            total += weight;
            if (weight > 0)
                add_light(&sum, weight, light_at(camera, x - dx, y - dy));
        }
    return scaled(1 / total, sum);
}

Picture reference_lens(const TsSettings *settings, const Picture *layer, TsRect region)
{
    return develop(settings, layer, region, through_lens);
}

double lens_window(const TsSettings *settings)
{
    int reach = aperture_reach(ts_get_int(settings, "blades"), ts_get_real(settings, "radius"));
    return pow(2 * reach + 1, 2);
}

static void add_bilinear(Light *sum, double weight, const Camera *camera, double x, double y)
{
    int left = (int)floor(x), top = (int)floor(y);
    for (int row = top; row <= top + 1; row++)
        for (int column = left; column <= left + 1; column++)
            add_light(sum, weight * (1 - fabs(x - column)) * (1 - fabs(y - row)),
                      light_at(camera, column, row));
}

/* Between two crossings of a row or column the picture is a parabola along the line, which two
 * Gauss points integrate exactly. */
static Light along_line(const TsSettings *settings, const Camera *camera, int x, int y)
{
    double length = ts_get_real(settings, "length"), turn = ts_get_real(settings, "angle");
    double dx = cos(turn * M_PI / 180), dy = sin(turn * M_PI / 180);
    Light sum = length > 0 ? (Light){0} : light_at(camera, x, y);
    int columns = 1, rows = 1;
    double end = 0;
    while (end < length / 2) {
        double start = end;
        end = fmin(length / 2, fmin(columns / fabs(dx), rows / fabs(dy)));
        columns += columns / fabs(dx) <= end;
        rows += rows / fabs(dy) <= end;
        for (int point = 0; point < 4; point++) {
            double t = (start + end + (point % 2 ? 1 : -1) * (end - start) / sqrt(3)) / 2;
            t *= point / 2 ? 1 : -1;
            add_bilinear(&sum, (end - start) / 2 / length, camera, x + t * dx, y + t * dy);
        }
    }
    return sum;
}

Picture reference_motion(const TsSettings *settings, const Picture *layer, TsRect region)
{
    return develop(settings, layer, region, along_line);
}

double motion_window(const TsSettings *settings)
{
    return 12 * ts_get_real(settings, "length") + 16;
}

/* A slope across a wavy horizon, with posts at several depths before it. */
double reference_depth(int x, int y)
{
    static const double posts[] = {1, 0.9371, 0.0113, 0.6173};
    double slope = 0.45 + 0.43 * sin(0.031 * x + 0.047 * y) * cos(0.013 * x);
    double depth = x % 37 < 9 && y % 29 > 7 ? posts[(x / 37 + y / 29) % 4] : slope;
    return round(depth * 65534) / 65534;
}

/* The rest is depth-of-field as docs/methods/lens.md gives it. Slices count from the focus. */
enum { OUTERMOST = 9 };

static const double slice_ends[OUTERMOST + 1] = {0.5, 1.5, 3, 6, 12, 24, 48, 96, 192, 300};
static const int cell_sides[OUTERMOST + 1] = {1, 1, 1, 1, 1, 2, 2, 4, 8, 8};

typedef struct {
    double share, radius, share_behind;
    Light own, behind;
} Cell;

typedef struct {
    double light, opacity;
    Light own, guess;
} Veil;

static double signed_radius(const Camera *camera, int x, int y)
{
    TsBorder border = camera->border == TS_BORDER_ZERO ? TS_BORDER_CLAMP : camera->border;
    return camera->radius * (reference_depth(border_source(border, x, camera->layer->rect.width),
                                             border_source(border, y, camera->layer->rect.height)) -
                             camera->focus);
}

static int slice_of(double radius)
{
    int slice = fabs(radius) >= 0.5;
    while (slice > 0 && slice < OUTERMOST && fabs(radius) > slice_ends[slice])
        slice++;
    return radius < 0 ? -slice : slice;
}

static Cell cell_at(const Camera *camera, int slice, int column, int row)
{
    int side = cell_sides[abs(slice)];
    double part = 1.0 / (side * side);
    Cell cell = {0};
    for (int y = row * side; y < (row + 1) * side; y++)
        for (int x = column * side; x < (column + 1) * side; x++) {
            double radius = signed_radius(camera, x, y);
            if (slice_of(radius) == slice) {
                cell.share += part;
                cell.radius += slice ? part * fabs(radius) / side : 0;
                add_light(&cell.own, part, light_at(camera, x, y));
            } else if (slice_of(radius) < slice) {
                cell.share_behind += part;
                add_light(&cell.behind, part, light_at(camera, x, y));
            }
        }
    cell.radius = cell.share > 0 ? cell.radius / cell.share : 0;
    return cell;
}

static double area_of(const Camera *camera, double radius)
{
    double unit = camera->blades < 3 ? M_PI : camera->blades * tan(M_PI / camera->blades);
    return radius > 0 ? unit * (radius * radius + 1.0 / 12) : 0.5;
}

static Veil veil_at(const Camera *camera, int slice, int column, int row)
{
    double widest = fmin(slice_ends[abs(slice)], camera->radius) / cell_sides[abs(slice)];
    int reach = aperture_reach(camera->blades, widest);
    Veil veil = {0};
    double radius = 0, behind = 0;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            Cell cell = cell_at(camera, slice, column - dx, row - dy);
            double weight =
                aperture_weight(camera, cell.radius, dx, dy) / area_of(camera, cell.radius);
            veil.light += weight * cell.share;
            radius += weight * cell.share * cell.radius;
            add_light(&veil.own, weight, cell.own);
        }
    if (veil.light == 0)
        return veil;
    radius /= veil.light;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            Cell cell = cell_at(camera, slice, column - dx, row - dy);
            double weight = aperture_weight(camera, radius, dx, dy) / area_of(camera, radius);
            behind += weight * cell.share_behind;
            add_light(&veil.guess, weight, cell.behind);
        }
    veil.opacity = veil.light / (veil.light + behind);
    veil.own = scaled(1 / (veil.light + behind), veil.own);
    veil.guess = slice > 0 && behind > 0 ? scaled(veil.opacity / behind, veil.guess) : veil.own;
    return veil;
}

static Veil veil_over(const Camera *camera, int slice, int x, int y)
{
    int side = cell_sides[abs(slice)];
    double u = (x + 0.5) / side - 0.5, v = (y + 0.5) / side - 0.5;
    Veil sum = {0};
    for (int row = (int)floor(v); row <= (int)ceil(v); row++)
        for (int column = (int)floor(u); column <= (int)ceil(u); column++) {
            double weight = (1 - fabs(u - column)) * (1 - fabs(v - row));
            Veil veil = veil_at(camera, slice, column, row);
            sum.light += weight * veil.light;
            sum.opacity += weight * veil.opacity;
            add_light(&sum.own, weight, veil.own);
            add_light(&sum.guess, weight, veil.guess);
        }
    return sum;
}

static Light through_slices(const TsSettings *settings, const Camera *camera, int x, int y)
{
    (void)settings;
    Light picture = {0};
    double trust = 0;
    for (int slice = slice_of(-camera->focus * camera->radius);
         slice <= slice_of((1 - camera->focus) * camera->radius); slice++) {
        Veil veil = veil_over(camera, slice, x, y);
        if (veil.opacity == 0)
            continue;
        double doubt = slice > 0 ? 1 - trust : trust == 0;
        double through = (1 - veil.opacity) / (trust + doubt * veil.opacity);
        add_light(&veil.own, through * trust, picture);
        add_light(&veil.own, through * doubt, veil.guess);
        picture = veil.own;
        trust = fmin(trust + 2 * veil.light, 1);
    }
    return picture;
}

Picture reference_depth_of_field(const TsSettings *settings, const Picture *layer, TsRect region)
{
    return develop(settings, layer, region, through_slices);
}

double depth_of_field_window(const TsSettings *settings)
{
    return 20 * lens_window(settings);
}
