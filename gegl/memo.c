#include "gegl/memo.h"

#include "gegl/properties.h"

static bool same_settings(const TsSettings *a, const TsSettings *b)
{
    bool same = a->filter == b->filter;
    for (int index = 0; same && a->filter->params[index]; index++)
        same = a->values[index].number == b->values[index].number &&
               g_strcmp0(a->values[index].text, b->values[index].text) == 0;
    return same;
}

TsKeptGrids *ts_memo_borrow(TsMemo *memo, const TsSettings *settings, GeglRectangle extent,
                            const Babl *format)
{
    if (atomic_exchange(&memo->is_lent, true))
        return NULL;
    if (atomic_exchange(&memo->is_stale, false) || !same_settings(settings, &memo->settings) ||
        !gegl_rectangle_equal(&extent, &memo->extent) || format != memo->format) {
        ts_memo_clear(memo);
        memo->settings = ts_settings_copy(settings);
        memo->extent = extent;
        memo->format = format;
    }
    return &memo->grids;
}

void ts_memo_return(TsMemo *memo)
{
    memo->is_lent = false;
}

void ts_memo_forget(TsMemo *memo)
{
    memo->is_stale = true;
}

void ts_memo_clear(TsMemo *memo)
{
    ts_kept_grids_clear(&memo->grids);
    ts_settings_clear(&memo->settings);
}
