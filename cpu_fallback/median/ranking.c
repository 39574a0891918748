/* Brings samples of any depth down to 256 codes by sorting them, and finds them again. */
#include <string.h>

#include "cpu_fallback/median/patch.h"

enum { MOST_DIGIT_BITS = 11, CHUNK = 64 };

/* Outside every window, yet near enough that its squared distance fits an int. */
static const int16_t nowhere = 1 << 14;

typedef struct {
    uint32_t key;
    int16_t x, y;
} Item;

static const uint8_t *input_at(const TsPatch *patch, int x, int y)
{
    return ts_view_at(&patch->input, patch->input.rect.x + x, patch->input.rect.y + y);
}

/* Lists the samples that count, with the low half of their keys, and marks the others. */
TS_SPECIALISED int gather_as(const TsPatch *patch, TsSample sample, Item *items)
{
    TsFormat format = {sample, patch->input.format.channels};
    int count = 0, channel = patch->channel, width = patch->input.rect.width;
    for (int y = 0; y < patch->input.rect.height; y++) {
        const uint8_t *pixel = input_at(patch, 0, y);
        for (int x = 0; x < width; x++, pixel += ts_pixel_bytes(format))
            if (ts_median_counts(pixel, format, channel))
                items[count++] =
                    (Item){(uint32_t)ts_median_key(pixel, sample, channel), (int16_t)x, (int16_t)y};
            else
                patch->codes[y * patch->code_stride + x] = TS_MEDIAN_UNCOUNTED;
    }
    return count;
}

static int gather(const TsPatch *patch, Item *items)
{
    TsSample sample = patch->input.format.sample;
    if (sample == TS_U16)
        return gather_as(patch, TS_U16, items);
    return sample == TS_F32 ? gather_as(patch, TS_F32, items) : gather_as(patch, sample, items);
}

static void sort_by_digit(const Item *from, Item *to, int count, int shift, int bits)
{
    uint32_t starts[1 << MOST_DIGIT_BITS], mask = (1U << bits) - 1;
    memset(starts, 0, sizeof *starts << bits);
    for (int index = 0; index < count; index++)
        starts[from[index].key >> shift & mask]++;
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (int index = 0; index < count; index++)
        to[starts[from[index].key >> shift & mask]++] = from[index];
}

/* Stable. The items are in lists[0], before and after. */
static void sort(Item *lists[2], int count, TsSample sample)
{
    int key_bits = sample == TS_U16 ? 16 : 32, digit_bits = sample == TS_U16 ? 8 : MOST_DIGIT_BITS;
    for (int shift = 0; shift < key_bits; shift += digit_bits) {
        Item *from = lists[0];
        sort_by_digit(from, lists[1], count, shift, digit_bits);
        lists[0] = lists[1];
        lists[1] = from;
    }
}

static void take_high_keys(const TsPatch *patch, Item *items, int count)
{
    for (Item *item = items; item < items + count; item++)
        item->key = ts_median_key(input_at(patch, item->x, item->y), TS_F64, patch->channel) >> 32;
}

static void assign_codes(const TsPatch *patch, const Item *items, int count, TsRanking ranking)
{
    for (int code = 0, rank = 0; rank < count; code++)
        for (int end = rank + ranking.per_code; rank < end; rank++) {
            Item item = rank < count ? items[rank] : (Item){0, nowhere, nowhere};
            ranking.x[rank] = item.x;
            ranking.y[rank] = item.y;
            if (rank < count)
                patch->codes[item.y * patch->code_stride + item.x] = (uint16_t)code;
        }
}

TsStatus ts_median_sort(const TsPatch *patch, TsRanking *ranking)
{
    size_t room =
        ts_round_up((size_t)ts_rect_area(patch->input.rect), (size_t)TS_MEDIAN_CODES * CHUNK);
    Item *lists[2] = {ts_patch_take(patch, room * sizeof(Item)),
                      ts_patch_take(patch, room * sizeof(Item))};
    if (!lists[0] || !lists[1])
        return TS_NO_MEMORY;
    TsSample sample = patch->input.format.sample;
    int count = gather(patch, lists[0]);
    sort(lists, count, sample);
    if (sample == TS_F64) {
        take_high_keys(patch, lists[0], count);
        sort(lists, count, sample);
    }
    int16_t *spare = (int16_t *)lists[1];
    *ranking =
        (TsRanking){spare, spare + room, ts_ceil_div(count, TS_MEDIAN_CODES * CHUNK) * CHUNK};
    assign_codes(patch, lists[0], count, *ranking);
    return TS_OK;
}

/* Flags the places of a chunk that lie in the window whose corner is (x, y), and counts them. */
static inline int flag_inside(uint8_t *restrict inside, const int16_t *xs, const int16_t *ys,
                              TsMedian median, int x, int y)
{
    uint8_t count = 0;
    if (median.circle) {
        int bound = ts_median_circle_bound(median.radius);
        for (int index = 0; index < CHUNK; index++) {
            int16_t dx = (int16_t)(xs[index] - x - median.radius);
            int16_t dy = (int16_t)(ys[index] - y - median.radius);
            count += inside[index] = dx * dx + dy * dy <= bound;
        }
    } else {
        uint16_t last = (uint16_t)(2 * median.radius);
        for (int index = 0; index < CHUNK; index++) {
            uint16_t dx = (uint16_t)(xs[index] - x), dy = (uint16_t)(ys[index] - y);
            count += inside[index] = (dx > dy ? dx : dy) <= last;
        }
    }
    return count;
}

/* The index of the flag that `before` others precede. It has no branch to mispredict. */
static inline int nth_flag(const uint8_t *flags, int before)
{
    int index = 0;
#pragma GCC unroll 6
    for (int span = CHUNK / 2; span > 0; span /= 2) {
        uint64_t words[CHUNK / 16] = {0};
        memcpy(words, flags + index, (size_t)span);
        uint64_t sums = words[0] + words[1] + words[2] + words[3];
        int count = (int)(sums * 0x0101010101010101U >> 56), skip = -(count <= before);
        before -= count & skip;
        index += span & skip;
    }
    return index;
}

/* The rank in the patch of a window's pick. Searches from the nearer end of the code's samples. */
static int find(const TsRanking *ranking, TsMedian median, TsPick pick, int x, int y)
{
    bool forward = 2 * pick.before < pick.count;
    int skipped = forward ? pick.before : pick.count - 1 - pick.before;
    int start = pick.code * ranking->per_code + (forward ? 0 : ranking->per_code - CHUNK);
    for (;; start += forward ? CHUNK : -CHUNK) {
        uint8_t inside[CHUNK];
        int count = flag_inside(inside, ranking->x + start, ranking->y + start, median, x, y);
        if (count > skipped)
            return start + nth_flag(inside, forward ? skipped : count - 1 - skipped);
        skipped -= count;
    }
}

static uint64_t picked_bits(const TsPatch *patch, const TsRanking *ranking, int x, int y)
{
    TsFormat format = patch->input.format;
    TsPick pick = patch->picks[y * patch->output.rect.width + x];
    int radius = patch->median.radius;
    if (pick.code == TS_MEDIAN_UNCOUNTED)
        return ts_median_of_nothing(input_at(patch, x + radius, y + radius), format,
                                    patch->channel);
    int rank = find(ranking, patch->median, pick, x, y);
    return ts_sample_bits(input_at(patch, ranking->x[rank], ranking->y[rank]), format.sample,
                          patch->channel);
}

TsStatus ts_median_resolve(const TsPatch *patch, const TsRanking *ranking)
{
    const TsView *output = &patch->output;
    for (int y = 0; y < output->rect.height; y++) {
        if (y % CHUNK == 0 && !ts_patch_keep_going(patch, 0.5 + 0.5 * y / output->rect.height))
            return TS_CANCELLED;
        uint8_t *pixel = output->data + y * output->stride;
        for (int x = 0; x < output->rect.width; x++, pixel += ts_pixel_bytes(output->format))
            ts_set_sample_bits(pixel, output->format.sample, patch->channel,
                               picked_bits(patch, ranking, x, y));
    }
    return TS_OK;
}
