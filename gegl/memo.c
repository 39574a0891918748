#include "gegl/memo.h"

#include "gegl/properties.h"

TsKeptGrids *ts_memo_borrow(TsMemo *memo, const TsSettings *settings, GeglRectangle extent,
                            const Babl *format)
{
    if (atomic_exchange(&memo->is_lent, true))
        return NULL;
    if (atomic_exchange(&memo->is_stale, false) || !ts_settings_equal(settings, &memo->settings) ||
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
