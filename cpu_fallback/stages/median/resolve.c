/* Finds each window's deep sample among those that share its code, by testing their places. */
#include "cpu_fallback/stages/median/resolve.h"

#include "cpu_fallback/stages/median/places.h"

/* The rank in the patch of a window's pick. Searches from the nearer end of the code's samples. */
TS_SPECIALISED int find(TsRanking ranking, TsMedian median, TsPick pick, int x, int y)
{
    bool forward = 2 * pick.before < pick.count;
    int skip = 2 * (forward ? pick.before : pick.count - 1 - pick.before);
    int start = pick.code * ranking.per_code + (forward ? 0 : ranking.per_code - TS_RANKING_CHUNK);
    for (;; start += forward ? TS_RANKING_CHUNK : -TS_RANKING_CHUNK) {
        uint64_t bits = ts_places_inside(ranking, start, median, x, y);
        int count = __builtin_popcountll(bits);
        if (count > skip)
            return start + ts_nth_bit(bits, forward ? skip : count - 1 - skip) / 2;
        skip -= count;
    }
}

TS_SPECIALISED void resolve_row(TsPatch patch, TsRanking ranking, int y, TsSample sample)
{
    TsFormat format = patch.input.format = (TsFormat){sample, patch.input.format.channels};
    int width = patch.output.rect.width;
    uint8_t *pixel = patch.output.data + y * patch.output.stride;
    for (int x = 0; x < width; x++, pixel += ts_pixel_bytes(format)) {
        TsPick pick = patch.picks[y * width + x];
        int place = pick.code == TS_MEDIAN_UNCOUNTED ? -1 : find(ranking, patch.median, pick, x, y);
        ts_write_place(&patch, ranking, place, x, y, pixel);
    }
}

TsStatus ts_median_resolve(const TsPatch *patch, const TsRanking *ranking)
{
    enum { ROWS_A_REPORT = 64 };
    TsSample sample = patch->input.format.sample;
    for (int y = 0, height = patch->output.rect.height; y < height; y++) {
        if (y % ROWS_A_REPORT == 0 && !ts_patch_keep_going(patch, 0.5 + 0.5 * y / height))
            return TS_CANCELLED;
        if (sample == TS_U16)
            resolve_row(*patch, *ranking, y, TS_U16);
        else if (sample == TS_F32)
            resolve_row(*patch, *ranking, y, TS_F32);
        else
            resolve_row(*patch, *ranking, y, sample);
    }
    return TS_OK;
}
