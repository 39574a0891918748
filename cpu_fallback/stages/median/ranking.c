/* Brings samples of any depth down to 256 codes by sorting them. */
#include "cpu_fallback/stages/median/ranking.h"

#include <string.h>

enum { MOST_DIGITS = 3, MOST_DIGIT_BITS = 11 };

/* Outside every window, yet near enough that its squared distance fits an int. */
static const int16_t nowhere = 1 << 14;

typedef struct {
    uint32_t key;
    int16_t x, y;
} Item;

/* Lists the samples that count, with the low half of their keys, and marks the others. */
TS_SPECIALISED int gather_as(const TsPatch *patch, TsSample sample, Item *items)
{
    TsFormat format = {sample, patch->input.format.channels};
    int count = 0, channel = patch->channel, width = patch->input.rect.width;
    for (int y = 0; y < patch->input.rect.height; y++) {
        const uint8_t *pixel = ts_patch_input_at(patch, 0, y);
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

/* Stable. The items are in lists[0], before and after. */
TS_SPECIALISED void sort_by_digits(Item *lists[2], int count, int digits, int bits)
{
    uint32_t starts[MOST_DIGITS][1 << MOST_DIGIT_BITS], mask = (1U << bits) - 1;
    for (int digit = 0; digit < digits; digit++)
        memset(starts[digit], 0, sizeof **starts << bits);
    for (int index = 0; index < count; index++)
        for (int digit = 0; digit < digits; digit++)
            starts[digit][lists[0][index].key >> digit * bits & mask]++;

    for (int digit = 0; digit < digits; digit++) {
        for (uint32_t value = 0, total = 0; value <= mask; value++) {
            total += starts[digit][value];
            starts[digit][value] = total - starts[digit][value];
        }
        Item *from = lists[0], *to = lists[1];
        for (int index = 0; index < count; index++) {
            Item *place = &to[starts[digit][from[index].key >> digit * bits & mask]++];
            __builtin_prefetch(place + 8, 1); /* far more streams than the processor follows */
            *place = from[index];
        }
        lists[0] = to;
        lists[1] = from;
    }
}

static void sort(Item *lists[2], int count, TsSample sample)
{
    if (sample == TS_U16)
        sort_by_digits(lists, count, 2, 8);
    else
        sort_by_digits(lists, count, MOST_DIGITS, MOST_DIGIT_BITS);
}

static void take_high_keys(const TsPatch *patch, Item *items, int count)
{
    for (Item *item = items; item < items + count; item++)
        item->key =
            ts_median_key(ts_patch_input_at(patch, item->x, item->y), TS_F64, patch->channel) >> 32;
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
    size_t room = ts_round_up((size_t)ts_rect_area(patch->input.rect),
                              (size_t)TS_MEDIAN_CODES * TS_RANKING_CHUNK);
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
        (TsRanking){spare, spare + room,
                    ts_ceil_div(count, TS_MEDIAN_CODES * TS_RANKING_CHUNK) * TS_RANKING_CHUNK};
    assign_codes(patch, lists[0], count, *ranking);
    return TS_OK;
}
