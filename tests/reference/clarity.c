/* The method of docs/methods/clarity.md. */
#include <math.h>

#include "tests/reference/formulas.h"

enum { LEVELS = 4, SPACING = 4 };

/* A node's channels. Pixels are nodes too, without a spread. */
enum { WEIGHT, MEAN, SECOND, THIRD, FOURTH, CHANNELS };

/* Node i lies at origin + i step of the finer level. */
typedef struct {
    double origin, step;
    int count;
} Lattice;

typedef struct {
    Picture nodes;
    Lattice x, y;
} Level;

/* The places, first to last, that a spline reaches. */
typedef struct {
    int first, last;
    double weights[4 * SPACING + 1];
} Spline;

static Lattice lattice_over(int size, TsBorder border)
{
    int span = border == TS_BORDER_MIRROR ? size - 1 : size, steps = ts_ceil_div(span, SPACING);
    if (border == TS_BORDER_CLAMP || border == TS_BORDER_ZERO)
        return (Lattice){-2 * SPACING, SPACING, ts_ceil_div(size - 1, SPACING) + 5};
    return span ? (Lattice){0, (double)span / steps, steps + size - span} : (Lattice){0, 1, 1};
}

/* An axis that gets no coarser is left alone. */
static Spline spline_at(Lattice lattice, double centre, double width)
{
    if (lattice.step == 1)
        return (Spline){(int)centre, (int)centre, {1}};
    Spline spline = {(int)ceil(centre - 2 * width), (int)floor(centre + 2 * width)};
    double total = 0;
    for (int place = spline.first; place <= spline.last; place++) {
        double t = fmin(fabs(place - centre) / width, 2);
        total += spline.weights[place - spline.first] =
            t < 1 ? 2.0 / 3 - t * t + t * t * t / 2 : (2 - t) * (2 - t) * (2 - t) / 6;
    }
    for (int place = spline.first; place <= spline.last; place++)
        spline.weights[place - spline.first] /= total;
    return spline;
}

static Spline spline_under(Lattice lattice, int node)
{
    return spline_at(lattice, lattice.origin + node * lattice.step, lattice.step);
}

static Spline spline_over(Lattice lattice, int place)
{
    return spline_at(lattice, (place - lattice.origin) / lattice.step, 1);
}

static Picture pixels_as_nodes(const Picture *layer)
{
    Picture nodes = picture_new(layer->rect, CHANNELS);
    for (int64_t index = 0; index < ts_rect_area(layer->rect); index++) {
        const double *pixel = layer->values + index * layer->channels;
        double *node = nodes.values + index * CHANNELS;
        node[MEAN] = pixel_luma(pixel, layer->channels);
        node[WEIGHT] = fabs(node[MEAN]) <= 1e8 ? pixel_alpha(pixel, layer->channels) : 0;
    }
    return nodes;
}

/* `outside` stands where a zero border does. */
static void sum_powers(const Picture *fine, TsBorder border, const double *outside,
                       const Spline splines[2], double about, double sums[CHANNELS])
{
    for (int y = splines[1].first; y <= splines[1].last; y++)
        for (int x = splines[0].first; x <= splines[0].last; x++) {
            int u = border_source(border, x, fine->rect.width);
            int v = border_source(border, y, fine->rect.height);
            const double *part =
                u == fine->rect.width || v == fine->rect.height ? outside : picture_at(fine, u, v);
            if (part[WEIGHT] == 0)
                continue;
            double d = part[MEAN] - about, weight = part[WEIGHT] *
                                                    splines[0].weights[x - splines[0].first] *
                                                    splines[1].weights[y - splines[1].first];
            sums[WEIGHT] += weight;
            sums[MEAN] += weight * d;
            sums[SECOND] += weight * (d * d + part[SECOND]);
            sums[THIRD] += weight * (d * d * d + 3 * d * part[SECOND] + part[THIRD]);
            sums[FOURTH] += weight * (d * d * d * d + 6 * d * d * part[SECOND] +
                                      4 * d * part[THIRD] + part[FOURTH]);
        }
}

static Level level_above(const Picture *fine, TsBorder border, const double *outside)
{
    Level level = {.x = lattice_over(fine->rect.width, border),
                   .y = lattice_over(fine->rect.height, border)};
    level.nodes = picture_new((TsRect){0, 0, level.x.count, level.y.count}, CHANNELS);
    for (int y = 0; y < level.y.count; y++)
        for (int x = 0; x < level.x.count; x++) {
            Spline splines[] = {spline_under(level.x, x), spline_under(level.y, y)};
            double raw[CHANNELS] = {0}, *node = picture_at(&level.nodes, x, y);
            sum_powers(fine, border, outside, splines, 0, raw);
            if (raw[WEIGHT] < 1e-6)
                continue;
            sum_powers(fine, border, outside, splines, raw[MEAN] / raw[WEIGHT], node);
            for (int c = 0; c < CHANNELS; c++)
                node[c] /= raw[WEIGHT];
            node[MEAN] = raw[MEAN] / raw[WEIGHT];
        }
    return level;
}

static double detail_in(double difference, double range)
{
    double fade = 1 - difference * difference / (2.5 * range * 2.5 * range);
    return fade > 0 ? difference * fade * fade * fade : 0;
}

static double detail_against(const double *node, double value, double range)
{
    double variance = node[SECOND], d = value - node[MEAN];
    if (node[WEIGHT] == 0)
        return 0;
    if (variance < 1e-16)
        return detail_in(d, range);
    /* The two other tones are the roots of t^2 - sum t + product. */
    double sum = node[THIRD] / variance;
    double product = fmin(sum * sum - node[FOURTH] / variance, -variance);
    double root = sqrt(sum * sum - 4 * product);
    double above = sum > 0 ? (sum + root) / 2 : 2 * product / (sum - root), below = product / above;
    double share_above = variance / (above * root), share_below = variance / (-below * root);
    double spread = 1.5 * variance * variance * variance / node[FOURTH];
    return share_above * detail_in(d - above, range) + share_below * detail_in(d - below, range) +
           (1 - share_above - share_below) / (1 + spread / (range * range)) * detail_in(d, range);
}

/* The collapsed pyramid at the level below `coarse`, from the same at `coarse`. Frees that. */
static Picture change_below(const Level *coarse, Picture above, const Picture *fine,
                            TsBorder border, double range)
{
    Picture change = picture_new(fine->rect, 1);
    for (int y = 0; y < fine->rect.height; y++)
        for (int x = 0; x < fine->rect.width; x++) {
            const double *own = picture_at(fine, x, y);
            Spline across = spline_over(coarse->x, x), down = spline_over(coarse->y, y);
            double sum = -detail_against(own, own[MEAN], range);
            for (int v = down.first; v <= down.last; v++)
                for (int u = across.first; u <= across.last; u++) {
                    const double *node = picture_extended_at(&coarse->nodes, border, u, v);
                    sum += across.weights[u - across.first] * down.weights[v - down.first] *
                           (*picture_extended_at(&above, border, u, v) +
                            detail_against(node, own[MEAN], range));
                }
            *picture_at(&change, x, y) = sum;
        }
    picture_free(&above);
    return change;
}

static Picture detail_of(const Picture *layer, TsBorder border, double range)
{
    const double outside[CHANNELS] = {[WEIGHT] = !ts_has_alpha(layer->channels)};
    Level levels[LEVELS + 1] = {{pixels_as_nodes(layer)}};
    for (int level = 0; level < LEVELS; level++)
        levels[level + 1] = level_above(&levels[level].nodes, border, outside);
    Picture change = picture_new(levels[LEVELS].nodes.rect, 1);
    for (int level = LEVELS; level > 0; level--) {
        change = change_below(&levels[level], change, &levels[level - 1].nodes, border, range);
        picture_free(&levels[level].nodes);
    }
    picture_free(&levels[0].nodes);
    return change;
}

Picture reference_clarity(const TsSettings *settings, const Picture *layer, TsRect region)
{
    double amount = ts_get_real(settings, "amount");
    int colours = ts_colour_channels(layer->channels);
    Picture detail = detail_of(layer, setting_border(settings), ts_get_real(settings, "range"));
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] =
                    picture_at(layer, x, y)[c] + amount * *picture_at(&detail, x, y);
    picture_free(&detail);
    return result;
}
