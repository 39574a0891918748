/* Finds each window's deep sample among those that share its code, by testing their places. */
#include "cpu_fallback/stages/median/resolve.h"

enum { SHORTS = 2 * TS_LANES };

/* Two bits for each true lane. */
static inline uint64_t true_bytes(TsShorts mask)
{
#if TS_VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)mask);
#elif TS_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
#elif defined TS_X86
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < SHORTS; lane++)
        bits |= (uint64_t)(mask[lane] & 3) << 2 * lane;
    return bits;
#endif
}

/* The index of the set bit that `before` others precede. */
static inline int nth_bit(uint64_t bits, int before)
{
#ifdef __BMI2__
    bits = _pdep_u64(1ULL << before, bits);
#else
    for (; before > 0; before--)
        bits &= bits - 1;
#endif
    return __builtin_ctzll(bits);
}

static inline TsShorts outside_circle(TsShorts dx, TsShorts dy, int radius)
{
    TsInts even_x = (TsInts)((TsUints)dx << 16) >> 16, odd_x = (TsInts)dx >> 16;
    TsInts even_y = (TsInts)((TsUints)dy << 16) >> 16, odd_y = (TsInts)dy >> 16;
    TsInts even = even_x * even_x + even_y * even_y > ts_median_circle_bound(radius);
    TsInts odd = odd_x * odd_x + odd_y * odd_y > ts_median_circle_bound(radius);
    return (TsShorts)((even & 0xffff) | (odd & ~0xffff));
}

/* Counts from the least short, so that places before the corner wrap round to large numbers. */
static inline TsShorts outside_span(TsWords places, int first, int radius)
{
    return (TsShorts)(places - (uint16_t)(first + INT16_MIN)) > (int16_t)(INT16_MIN + 2 * radius);
}

/* Two bits for each place of a chunk that lies in the window whose corner is (x, y). */
TS_SPECIALISED uint64_t inside(TsRanking ranking, int start, TsMedian median, int x, int y)
{
    uint64_t outside = 0;
    int radius = median.radius;
    for (int index = 0; index < TS_RANKING_CHUNK; index += SHORTS) {
        TsShorts xs = (TsShorts)ts_load(ranking.x + start + index);
        TsShorts ys = (TsShorts)ts_load(ranking.y + start + index);
        TsShorts mask =
            median.circle
                ? outside_circle(xs - (int16_t)(x + radius), ys - (int16_t)(y + radius), radius)
                : outside_span((TsWords)xs, x, radius) | outside_span((TsWords)ys, y, radius);
        outside |= true_bytes(mask) << 2 * index;
    }
    return ~outside;
}

/* The rank in the patch of a window's pick. Searches from the nearer end of the code's samples. */
TS_SPECIALISED int find(TsRanking ranking, TsMedian median, TsPick pick, int x, int y)
{
    bool forward = 2 * pick.before < pick.count;
    int skip = 2 * (forward ? pick.before : pick.count - 1 - pick.before);
    int start = pick.code * ranking.per_code + (forward ? 0 : ranking.per_code - TS_RANKING_CHUNK);
    for (;; start += forward ? TS_RANKING_CHUNK : -TS_RANKING_CHUNK) {
        uint64_t bits = inside(ranking, start, median, x, y);
        int count = __builtin_popcountll(bits);
        if (count > skip)
            return start + nth_bit(bits, forward ? skip : count - 1 - skip) / 2;
        skip -= count;
    }
}

TS_SPECIALISED void resolve_row(TsPatch patch, TsRanking ranking, int y, TsSample sample)
{
    TsFormat format = patch.input.format = (TsFormat){sample, patch.input.format.channels};
    int radius = patch.median.radius, width = patch.output.rect.width;
    uint8_t *pixel = patch.output.data + y * patch.output.stride;
    for (int x = 0; x < width; x++, pixel += ts_pixel_bytes(format)) {
        TsPick pick = patch.picks[y * width + x];
        uint64_t bits;
        if (pick.code == TS_MEDIAN_UNCOUNTED) {
            const uint8_t *centre = ts_patch_input_at(&patch, x + radius, y + radius);
            bits = ts_median_of_nothing(centre, format, patch.channel);
        } else {
            int rank = find(ranking, patch.median, pick, x, y);
            const uint8_t *found = ts_patch_input_at(&patch, ranking.x[rank], ranking.y[rank]);
            bits = ts_sample_bits(found, sample, patch.channel);
        }
        ts_set_sample_bits(pixel, sample, patch.channel, bits);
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
