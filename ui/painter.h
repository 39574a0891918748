/* Makes the preview's pictures on another thread, one at a time, and drops work that is outdated.
 */
#pragma once

#include "ui/picture.h"
#include "ui/scene.h"

/* In the order of their making. The plain layer is quick, and fills what panning uncovers. */
typedef enum { TS_PAINT_BEFORE, TS_PAINT_SKETCH, TS_PAINT_AFTER, TS_PAINT_KINDS } TsPaintKind;

typedef struct {
    TsScene *scene;
    GArray *steps; /* of valid TsPipelineSteps; NULL if only the plain layer is wanted */
    TsViewport viewport;
    const Babl *space;
    TsAids aids;
} TsCommission;

typedef struct {
    TsPaintKind kind;
    const GArray *steps; /* those of its commission, which may be an earlier one */
    TsStatus status;
    TsPicture picture; /* now the receiver's */
    TsReport report;
} TsPainting;

typedef struct TsPainter TsPainter;

/* `receive` is called from the main loop, while nothing is being painted. */
TsPainter *ts_painter_new(void (*receive)(void *owner, const TsPainting *painting), void *owner);
void ts_painter_free(TsPainter *painter);

/* Replaces the last commission, and returns at once. */
void ts_painter_commission(TsPainter *painter, const TsCommission *commission);

/* Waits for the other thread to end, after which GIMP can be spoken to until the next commission.
 */
void ts_painter_stop(TsPainter *painter);

bool ts_painter_is_busy(const TsPainter *painter);

/* How much of the true picture is done. */
double ts_painter_progress(const TsPainter *painter);
