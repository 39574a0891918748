#include "gegl/regions.h"

#include "gegl/pieces.h"

enum {
    NARROW_REACH = 8, /* a halo this small costs little around any chunk */
    BAND_REACHES = 8, /* so that the halo adds a quarter to a band's rows */
};

/* GIMP's window stands still while a band is computed. */
static const double LONGEST_BAND_SECONDS = 1;

/* Nobody notices this long, and thinner bands would leave many cores or a GPU idle. */
static const double BRIEF_BAND_SECONDS = 0.02;

/* The whole rows, in bands of this height, that `request` touches. */
static GeglRectangle bands_around(GeglRectangle extent, GeglRectangle request, int rows)
{
    int top = (request.y - extent.y) / rows * rows;
    int bottom = ts_ceil_div(request.y + request.height - extent.y, rows) * rows;
    return (GeglRectangle){extent.x, extent.y + top, extent.width,
                           MIN(bottom, extent.height) - top};
}

static bool halo_is_cheap(GeglRectangle request, TsSize reach)
{
    double with_halo = (request.width + 2.0 * reach.width) * (request.height + 2.0 * reach.height);
    return MAX(reach.width, reach.height) <= NARROW_REACH ||
           with_halo <= 1.5 * request.width * request.height;
}

/* 0 if the request is best left as it is. */
static int band_rows(const TsRender *layer, GeglRectangle request)
{
    TsSize reach = ts_render_reach(layer);
    int widest = MAX(reach.width, reach.height);
    if (halo_is_cheap(request, reach) || ts_piece_is_rendering())
        return 0;
    TsRender band = *layer;
    band.region = layer->extent;
    int rows = (int)ts_round_up(MIN(BAND_REACHES * widest, band.extent.height), TS_TILE_QUANTUM);
    for (; rows > 0; rows = rows / 2 / TS_TILE_QUANTUM * TS_TILE_QUANTUM) {
        band.region.height = MIN(rows, band.extent.height);
        double seconds = ts_render_estimate(&band);
        if (seconds > LONGEST_BAND_SECONDS)
            continue;
        for (; rows < band.extent.height && 2 * seconds <= BRIEF_BAND_SECONDS; seconds *= 2)
            rows *= 2;
        break;
    }
    return rows;
}

GeglRectangle ts_region_worth_computing(const TsRender *layer, GeglRectangle request)
{
    int rows = ts_layer_is_endless(layer) ? 0 : band_rows(layer, request);
    return rows ? bands_around(layer->extent, request, rows) : request;
}
