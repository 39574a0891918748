#include "tests/support/random_graph.h"

#include <stdlib.h>

#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/parts/stencils.h"

enum { MOST_DRAWS = 10, MOST_RADIUS = 2, MARGIN = MOST_DRAWS * MOST_RADIUS };
enum { MOST_SIDE = 2 * MOST_RADIUS + 1 };

#define EACH_PIXEL(rect)                                                                           \
    for (int y = (rect).y; y < (rect).y + (rect).height; y++)                                      \
        for (int x = (rect).x; x < (rect).x + (rect).width; x++)

static RandomGraph *drawing;
static Random *dice;

static int channels_of(const Twin *twin)
{
    return twin->picture.channels;
}

static double value_at(const Twin *twin, int x, int y, int channel)
{
    return picture_at(&twin->picture, x, y)[channel];
}

static double colour_at(const Twin *twin, int x, int y, int channel)
{
    return value_at(twin, x, y, channel % ts_colour_channels(channels_of(twin)));
}

static double alpha_at(const Twin *twin, int x, int y)
{
    return pixel_alpha(picture_at(&twin->picture, x, y), channels_of(twin));
}

static TsRect layer_of(const Twin *twin)
{
    return ts_layer_rect(ts_node_layer(twin->plane.node));
}

static Twin *add_twin(TsPlane plane, const Twin *first_input, TsRect rect, int channels)
{
    Twin *twin = &drawing->twins[drawing->twin_count++];
    *twin = (Twin){plane, picture_new(rect, channels), first_input->border};
    return twin;
}

/* The layer's part of the picture, and around it what the border makes of that. */
static const Twin *extended(TsPlane plane, const Twin *from)
{
    TsRect layer = layer_of(from);
    Twin *twin = add_twin(plane, from, ts_rect_grow(layer, MARGIN, MARGIN), channels_of(from));
    EACH_PIXEL (twin->picture.rect) {
        int inner_x = border_source(from->border, x, layer.width);
        int inner_y = border_source(from->border, y, layer.height);
        for (int c = 0; inner_x < layer.width && inner_y < layer.height && c < channels_of(from);
             c++)
            picture_at(&twin->picture, x, y)[c] = value_at(from, inner_x, inner_y, c);
    }
    return twin;
}

static void draw_input(TsGraph *graph, int port, TsLayer layer)
{
    layer.format = (TsFormat){(TsSample)random_int(dice, TS_U8, TS_F32), random_int(dice, 1, 4)};
    Image *source = &drawing->sources[port];
    *source = image_new(ts_layer_rect(layer), layer.format, random_int(dice, 0, 3));
    TsBorder border = (TsBorder)random_int(dice, 0, TS_BORDER_ZERO);
    Twin inner = {ts_input(graph, layer, border, TS_TRANSFER_NONE),
                  picture_new(source->view.rect, layer.format.channels), border};
    EACH_PIXEL (source->view.rect)
        for (int c = 0; c < layer.format.channels; c++) {
            view_set(&source->view, x, y, c, random_real(dice, 0.1, 1));
            picture_at(&inner.picture, x, y)[c] = view_get(&source->view, x, y, c);
        }
    extended(inner.plane, &inner);
    picture_free(&inner.picture);
}

typedef enum { SCALE, MIX, MULTIPLY, MAXIMUM, DIVIDE, ALPHA, OVER } Sum;

static TsPlane plane_of_sum(Sum sum, TsPlane a, TsPlane b, double factor)
{
    switch (sum) {
    case SCALE:
        return ts_scale(a, factor, 0.25);
    case MIX:
        return ts_add_scaled(a, b, factor);
    case MULTIPLY:
        return ts_multiply(a, b);
    case MAXIMUM:
        return ts_maximum(a, b);
    case DIVIDE:
        return ts_divide(a, ts_offset(ts_multiply(b, b), 1), factor < 0 ? 1e9 : 0.5, 0.75);
    case ALPHA:
        return ts_with_alpha(a, b);
    default:
        return ts_over(a, b, factor);
    }
}

static double value_of_sum(Sum sum, double a, double a_alpha, double b, double factor)
{
    switch (sum) {
    case SCALE:
        return a * factor + 0.25;
    case MIX:
        return a + factor * b;
    case MULTIPLY:
        return a * b;
    case MAXIMUM:
        return fmax(a, b);
    case DIVIDE:
        return factor < 0 ? 0.75 : a / (b * b + 1);
    case ALPHA:
        return a;
    default:
        return a + (factor - a_alpha) * b;
    }
}

static const Twin *arithmetic(Sum sum, const Twin *a, const Twin *b)
{
    double factor = random_real(dice, -1, 1);
    bool alpha = sum == ALPHA && ts_has_alpha(channels_of(b));
    int colours = ts_colour_channels(channels_of(a));
    if (sum != SCALE && sum != ALPHA)
        colours = ts_max(colours, ts_colour_channels(channels_of(b)));
    Twin *twin = add_twin(plane_of_sum(sum, a->plane, b->plane, factor), a,
                          ts_rect_intersect(a->picture.rect, b->picture.rect), colours + alpha);
    EACH_PIXEL (twin->picture.rect) {
        double *pixel = picture_at(&twin->picture, x, y);
        for (int c = 0; c < colours; c++)
            pixel[c] = value_of_sum(sum, colour_at(a, x, y, c), alpha_at(a, x, y),
                                    colour_at(b, x, y, c), factor);
        if (alpha)
            pixel[colours] = alpha_at(b, x, y);
    }
    return twin;
}

static const Twin *weighted(const Twin *a)
{
    Twin *twin = &drawing->twins[drawing->twin_count++];
    *twin = (Twin){ts_weighted(a->plane), picture_premultiplied(&a->picture), a->border};
    return twin;
}

static const Twin *luma(const Twin *a)
{
    Twin *twin = &drawing->twins[drawing->twin_count++];
    *twin = (Twin){ts_luma(ts_weighted(a->plane)), picture_luma(&a->picture), a->border};
    return twin;
}

static const Twin *unweighted(const Twin *a)
{
    Twin *twin = add_twin(ts_unweighted(a->plane), a, a->picture.rect, channels_of(a));
    EACH_PIXEL (twin->picture.rect)
        for (int c = 0; c < channels_of(a); c++) {
            double divisor = c < ts_colour_channels(channels_of(a)) ? alpha_at(a, x, y) : 1;
            picture_at(&twin->picture, x, y)[c] = divisor ? value_at(a, x, y, c) / divisor : 0;
        }
    return twin;
}

static TsTaps draw_taps(void)
{
    TsTaps taps = {random_int(dice, 0, MOST_RADIUS)};
    for (int tap = 0; tap <= 2 * taps.radius; tap++)
        taps.weights[tap] = (float)random_real(dice, 0.5, 1) / (float)(2 * taps.radius + 1);
    return taps;
}

static const Twin *correlated(const Twin *a)
{
    TsTaps across = draw_taps(), down = draw_taps();
    int width = 2 * across.radius + 1, height = 2 * down.radius + 1;
    float cells[MOST_SIDE * MOST_SIDE] = {0};
    for (int cell = 0; cell < width * height; cell++)
        cells[cell] = across.weights[cell % width] * down.weights[cell / width];
    TsPlane plane = random_chance(dice, 0.7) ? ts_separable(a->plane, across, down)
                                             : ts_dense(a->plane, cells, width, height);
    Twin *twin = add_twin(plane, a, ts_rect_grow(a->picture.rect, -across.radius, -down.radius),
                          channels_of(a));
    EACH_PIXEL (twin->picture.rect)
        for (int cell = 0; cell < width * height; cell++)
            for (int c = 0; c < channels_of(a); c++)
                picture_at(&twin->picture, x, y)[c] +=
                    cells[cell] * value_at(a, x + cell % width - across.radius,
                                           y + cell / width - down.radius, c);
    return twin;
}

/* Of a plane without alpha. The median is what no more than four of nine lie under or over. */
static const Twin *median(const Twin *a)
{
    Twin *twin = add_twin(ts_percentile(ts_offset(a->plane, 0), 50, 1, false), a,
                          ts_rect_grow(a->picture.rect, -1, -1), channels_of(a));
    EACH_PIXEL (twin->picture.rect)
        for (int c = 0; c < channels_of(a); c++)
            for (int tried = 0; tried < 9; tried++) {
                double value = value_at(a, x + tried % 3 - 1, y + tried / 3 - 1, c);
                int under = 0, over = 0;
                for (int other = 0; other < 9; other++) {
                    under += value_at(a, x + other % 3 - 1, y + other / 3 - 1, c) < value;
                    over += value_at(a, x + other % 3 - 1, y + other / 3 - 1, c) > value;
                }
                if (under <= 4 && over <= 4)
                    picture_at(&twin->picture, x, y)[c] = value;
            }
    return twin;
}

static const Twin *wide_gaussian(const Twin *a)
{
    double sigma = random_real(dice, 8, 12);
    TsRect layer = layer_of(a);
    Picture inner = picture_new(layer, channels_of(a));
    EACH_PIXEL (layer)
        for (int c = 0; c < channels_of(a); c++)
            picture_at(&inner, x, y)[c] = value_at(a, x, y, c);
    Twin blurred = {ts_gaussian(ts_grid(a->plane), sigma, sigma),
                    picture_blur(&inner, a->border, sigma, sigma, layer), a->border};
    const Twin *twin = extended(ts_grid(blurred.plane), &blurred);
    picture_free(&inner);
    picture_free(&blurred.picture);
    drawing->tolerance = 1e-3;
    return twin;
}

/* Mostly the latest, so that graphs grow deep. */
static const Twin *pick(void)
{
    int last = drawing->twin_count - 1;
    return &drawing->twins[random_chance(dice, 0.6) ? last : random_int(dice, 0, last)];
}

static const Twin *draw_twin(void)
{
    const Twin *a = pick(), *b = pick();
    bool alpha = ts_has_alpha(channels_of(a));
    switch (random_int(dice, 0, 15)) {
    case 0:
        return luma(a);
    case 1:
        return unweighted(correlated(weighted(a)));
    case 2:
    case 3:
        return correlated(a);
    case 4:
        return alpha ? weighted(a) : median(a);
    case 5:
        return extended(ts_grid(a->plane), a);
    case 6:
        return extended(ts_whole_grid(a->plane), a);
    case 7:
        return wide_gaussian(a);
    default:
        return arithmetic((Sum)random_int(dice, SCALE, alpha ? OVER : ALPHA), a, b);
    }
}

void random_graph_draw(RandomGraph *drawn, TsGraph *graph, Random *random)
{
    drawing = drawn;
    dice = random;
    *drawn = (RandomGraph){.tolerance = 2e-5};
    int most_side = random_chance(random, 0.05) ? 300 : 50;
    TsLayer layer = {random_int(random, 1, most_side)};
    layer.height = random_int(random, 1, most_side);
    ts_graph_begin(graph);
    for (int port = 0, count = random_int(random, 1, TS_MAX_INPUTS); port < count; port++)
        draw_input(graph, port, layer);
    for (int draws = random_int(random, 1, MOST_DRAWS); draws > 0; draws--)
        draw_twin();
    for (int port = 0; port < TS_MAX_OUTPUTS && (!port || random_chance(random, 0.4)); port++) {
        const Twin *twin = port ? pick() : &drawn->twins[drawn->twin_count - 1];
        ts_output(twin->plane);
        drawn->wanted[port] = &twin->picture;
    }

    double largest = 1;
    for (const Twin *twin = drawn->twins; twin < drawn->twins + drawn->twin_count; twin++)
        for (int index = 0; index < ts_rect_area(twin->picture.rect) * channels_of(twin); index++)
            largest = fmax(largest, fabs(twin->picture.values[index]));
    drawn->tolerance *= largest;
}

void random_graph_free(RandomGraph *drawn)
{
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        image_free(&drawn->sources[port]);
    for (int index = 0; index < drawn->twin_count; index++)
        picture_free(&drawn->twins[index].picture);
}
