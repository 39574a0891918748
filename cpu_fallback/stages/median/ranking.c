/* Brings samples of any depth down to a few codes by sorting them. */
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
TS_SPECIALISED int gather_as(const TsPatch *patch, TsSample sample, uint16_t uncounted, Item *items)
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
                patch->codes[y * patch->code_stride + x] = uncounted;
    }
    return count;
}

static int gather(const TsPatch *patch, uint16_t uncounted, Item *items)
{
    TsSample sample = patch->input.format.sample;
    return sample == TS_U8    ? gather_as(patch, TS_U8, uncounted, items)
           : sample == TS_U16 ? gather_as(patch, TS_U16, uncounted, items)
           : sample == TS_F32 ? gather_as(patch, TS_F32, uncounted, items)
                              : gather_as(patch, sample, uncounted, items);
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
    if (sample == TS_U8)
        sort_by_digits(lists, count, 1, 8);
    else if (sample == TS_U16)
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

static int share_of_code(int count, int codes)
{
    return ts_ceil_div(count, codes * TS_RANKING_CHUNK) * TS_RANKING_CHUNK;
}

TsStatus ts_median_sort(const TsPatch *patch, int codes, TsRanking *ranking)
{
    int area = (int)ts_rect_area(patch->input.rect);
    size_t room = (size_t)area + share_of_code(area, codes);
    Item *lists[2] = {ts_patch_take(patch, room * sizeof(Item)),
                      ts_patch_take(patch, room * sizeof(Item))};
    if (!lists[0] || !lists[1])
        return TS_NO_MEMORY;
    TsSample sample = patch->input.format.sample;
    int count = gather(patch, (uint16_t)codes, lists[0]);
    sort(lists, count, sample);
    if (sample == TS_F64) {
        take_high_keys(patch, lists[0], count);
        sort(lists, count, sample);
    }
    int16_t *spare = (int16_t *)lists[1];
    *ranking = (TsRanking){spare, spare + room, count, share_of_code(count, codes)};
    assign_codes(patch, lists[0], count, *ranking);
    return TS_OK;
}
