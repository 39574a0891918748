/* From GeglBuffer to GeglBuffer: what the operations, the procedures and the preview all call. */
#pragma once

#include <gegl.h>

#include "engine/engine.h"
#include "gegl/companion.h"
#include "gegl/memo.h"

/* Rectangles are in the buffers' coordinates, which source and result share. */
typedef struct {
    const TsSettings *settings;
    GeglBuffer *source;   /* its format gives the layer's precision, curve and profile */
    GeglRectangle extent; /* the whole layer; past it the `border` applies */
    GeglRectangle region; /* to compute; inside the extent */
    /* Any format, but that of ts_render_result_format costs no conversion. Never the source.
     * With the first alone, a filter's later outputs are left out. */
    GeglBuffer *results[TS_MAX_OUTPUTS];

    /* The rest is optional. */
    TsCompanion companions[TS_MAX_INPUTS]; /* by port; a filter with a map needs that one */
    const Babl *format;                    /* the layer's, where that is not the source buffer's */
    TsMemo *memo;                          /* of this source */
    const char *route;                     /* for TESSERA_LOG; NULL logs nothing */
    /* Called on the caller's thread while no other uses the buffers, so it may talk to GIMP over
     * the pipe that carries their tiles. Returning false cancels. */
    bool (*progress)(void *context, double fraction);
    void *progress_context;
    /* Leaves GEGL's threads to others, and calls `progress` without stopping the transfers. */
    bool in_background;
} TsRender;

/* Thread-safe. On failure, invalid settings included, `report->reason` says why. */
TsStatus ts_render(const TsRender *render, TsReport *report);

/* Roughly how many seconds ts_render would take in this process now. Needs no `results`, and
 * given `format` no `source`. */
double ts_render_estimate(const TsRender *render);

/* The format in which a layer of this format gets its result: RGB for a normal map of grey. */
const Babl *ts_render_result_format(const TsSettings *settings, const Babl *layer_format);

/* How far a pixel's influence extends, as in ts_plan_reach; 0 if the settings are invalid. Needs
 * only `settings`, `format` and `extent`. */
TsSize ts_render_reach(const TsRender *render);
