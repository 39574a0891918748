#include "cpu_fallback/rows/ring.h"

#include "cpu_fallback/rows/load.h"

static bool holds_working_values(TsLoad load, TsFormat format)
{
    return format.sample == TS_F32 && load.transfer == TS_TRANSFER_NONE &&
           !(load.premultiply && ts_has_alpha(format.channels)) &&
           ts_working_channels(load, format) == format.channels;
}

bool ts_ring_begin(TsRing *ring, TsWorker *worker, const TsStage *stage, const TsView *view,
                   TsRect rect, int size)
{
    int floats = rect.width * ts_working_channels(stage->load, view->format);
    *ring =
        (TsRing){stage->load, ts_view_crop(view, rect), NULL, ts_row_pitch(floats), size, rect.y};
    if (holds_working_values(stage->load, view->format))
        return true;
    ring->rows = ts_take_rows(worker, floats, size);
    return ring->rows != NULL;
}

static float *ring_slot(const TsRing *ring, int y)
{
    return ring->rows + (y - ring->view.rect.y) % ring->size * ring->pitch;
}

const float *ts_ring_row(TsRing *ring, int y)
{
    const TsView *view = &ring->view;
    if (!ring->rows)
        return (const float *)ts_view_at(view, view->rect.x, y);
    for (; ring->next_y <= y; ring->next_y++)
        ts_load_row(ring->load, view, view->rect.x, ring->next_y, view->rect.width,
                    ring_slot(ring, ring->next_y));
    return ring_slot(ring, y);
}

void ts_ring_rows(TsRing *ring, int y, int count, const float **rows)
{
    ts_ring_row(ring, y + count - 1);
    const float *row = ts_ring_row(ring, y);
    const float *end = ring->rows ? ring->rows + ring->size * ring->pitch : NULL;
    ptrdiff_t step =
        ring->rows ? (ptrdiff_t)ring->pitch : ring->view.stride / (ptrdiff_t)sizeof *row;
    for (int k = 0; k < count; k++) {
        rows[k] = row;
        row = row + step == end ? ring->rows : row + step;
    }
}
