/* The steps run on pixels of one layout, the store's lanes. Where the stage's values, an operand or
 * the output has other channels, a chunk at a time is rearranged. */
#include "cpu_fallback/rows/store.h"

#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/steps.h"

enum { CHUNK_PIXELS = 256, MOST_CHANNELS = 4 };

typedef struct {
    _Alignas(TsFloats) float samples[CHUNK_PIXELS * MOST_CHANNELS];
} Chunk;

/* `count` samples of each, all in the same channels. */
typedef struct {
    const float *values;
    const Chunk *operands;
    uint8_t *out;
    ptrdiff_t count;
    ptrdiff_t ahead; /* from `out` to what is written next */
} Span;

TS_SPECIALISED void store_groups(const TsStore *store, TsSample sample, int channels,
                                 bool has_steps, Span span)
{
    static const TsTransfer inverses[] = {[TS_TRANSFER_TO_LINEAR] = TS_TRANSFER_TO_SRGB,
                                          [TS_TRANSFER_TO_SRGB] = TS_TRANSFER_TO_LINEAR};
    TsTransfer inverse = inverses[store->transfer];
    const TsStep *first = store->steps, *end = first + store->step_count;
    bool divides = !has_steps && first < end;
    for (ptrdiff_t i = 0; i < span.count; i = ts_next_group(i, span.count)) {
        ptrdiff_t byte = i * ts_sample_bytes(sample);
        TsGroup group = ts_group_load(span.values + i, TS_F32, 1);
        if (divides)
            TS_EACH_VECTOR(group, ts_unweight(group.v[v], sample, channels));
        for (const TsStep *step = first; has_steps && step < end; step++)
            group = ts_group_step(step, group,
                                  step->operand == TS_NO_OPERAND
                                      ? span.values
                                      : span.operands[step->operand].samples + i,
                                  sample, channels);
        ts_group_prefetch(span.out + byte + span.ahead, sample);
        ts_group_store(span.out + byte, sample, ts_white(sample),
                       ts_group_transfer(group, inverse, sample, channels));
    }
}

/* Most stores only divide by alpha, or not even that, and get a loop without the interpreter. */
TS_SPECIALISED void store_samples(const TsStore *store, TsSample sample, int channels, Span span)
{
    if (store->step_count > (store->steps->op == TS_OP_UNWEIGHT))
        store_groups(store, sample, channels, true, span);
    else
        store_groups(store, sample, channels, false, span);
}

static void store_long_span(const TsStore *store, TsFormat format, Span span)
{
    if (format.sample == TS_U8)
        store_samples(store, TS_U8, format.channels, span);
    else if (format.sample == TS_U16)
        store_samples(store, TS_U16, format.channels, span);
    else
        store_samples(store, TS_F32, format.channels, span);
}

static void store_span(const TsStore *store, TsFormat format, Span span)
{
    if (span.count >= TS_GROUP) {
        store_long_span(store, format, span);
        return;
    }
    float values[TS_GROUP] = {0};
    uint8_t out[sizeof values];
    memcpy(values, span.values, span.count * sizeof *values);
    store_long_span(store, format, (Span){values, span.operands, out, TS_GROUP});
    memcpy(span.out, out, span.count * ts_sample_bytes(format.sample));
}

/* One channel serves for three. Where there was no alpha, junk takes its place. */
TS_SPECIALISED void copy_channels(const float *restrict from, int from_channels, int count,
                                  float *restrict to, int channels)
{
    int colours = ts_colour_channels(channels), last = ts_colour_channels(from_channels) - 1;
    for (ptrdiff_t i = 0; i < count; i++)
        for (int c = 0; c < channels; c++)
            to[i * channels + c] =
                from[i * from_channels + (c < colours ? ts_min(c, last) : from_channels - 1)];
}

TS_SPECIALISED void copy_channels_from(const float *from, int from_channels, int count, float *to,
                                       int channels)
{
    if (channels == 1)
        copy_channels(from, from_channels, count, to, 1);
    else if (channels == 2)
        copy_channels(from, from_channels, count, to, 2);
    else if (channels == 3)
        copy_channels(from, from_channels, count, to, 3);
    else
        copy_channels(from, from_channels, count, to, 4);
}

/* Returns the pixels in other channels: in `to`, unless they are right already. */
static const float *rearranged(const float *from, int from_channels, int count, Chunk *to,
                               int channels)
{
    if (from_channels == channels)
        return from;
    if (from_channels == 1)
        copy_channels_from(from, 1, count, to->samples, channels);
    else if (from_channels == 2)
        copy_channels_from(from, 2, count, to->samples, channels);
    else if (from_channels == 3)
        copy_channels_from(from, 3, count, to->samples, channels);
    else
        copy_channels_from(from, 4, count, to->samples, channels);
    return to->samples;
}

/* The output's colours, and alpha if anything has a use for it. */
static int count_lanes(const TsStage *stage)
{
    bool alpha = ts_has_alpha(stage->channels) || ts_has_alpha(stage->output_format.channels);
    for (int index = 0; index < stage->store.step_count; index++)
        alpha |= stage->store.steps[index].op >= TS_OP_UNWEIGHT;
    return ts_colour_channels(stage->output_format.channels) + alpha;
}

static void load_operands(const TsStage *stage, const TsTile *tile, TsRect part, int lanes,
                          Chunk *operands)
{
    unsigned loaded = 0;
    for (int step = 0; step < stage->store.step_count; step++) {
        int index = stage->store.steps[step].operand;
        if (index == TS_NO_OPERAND || loaded & 1U << index)
            continue;
        loaded |= 1U << index;
        TsLoad load = stage->other_loads[index];
        int channels = ts_working_channels(load, tile->others[index].format);
        Chunk spare, *first = channels == lanes ? &operands[index] : &spare;
        ts_load_row(load, &tile->others[index], part.x, part.y, part.width, first->samples);
        rearranged(first->samples, channels, part.width, &operands[index], lanes);
    }
}

static void store_chunk(const TsStage *stage, const TsTile *tile, TsRect part, int lanes,
                        const float *values)
{
    Chunk operands[TS_MAX_OTHERS], in_lanes, results;
    load_operands(stage, tile, part, lanes, operands);
    TsFormat format = tile->output.format;
    Span span = {rearranged(values, stage->channels, part.width, &in_lanes, lanes), operands,
                 ts_view_at(&tile->output, part.x, part.y), (ptrdiff_t)part.width * format.channels,
                 tile->output.stride};
    if (lanes == format.channels) {
        store_span(&stage->store, format, span);
        return;
    }
    TsStore steps = stage->store;
    steps.transfer = TS_TRANSFER_NONE;
    store_span(
        &steps, (TsFormat){TS_F32, lanes},
        (Span){span.values, operands, (uint8_t *)results.samples, (ptrdiff_t)part.width * lanes});
    span.values = rearranged(results.samples, lanes, part.width, &in_lanes, format.channels);
    store_span(&(TsStore){.transfer = stage->store.transfer}, format, span);
}

/* The slopes of 8-bit pixels take so little time that a chunk of alpha would add a seventh. */
static bool store_offset_bytes(const TsStage *stage, const TsTile *tile, TsRect row,
                               const float *values)
{
    const TsStore *store = &stage->store;
    int channels = stage->channels;
    ptrdiff_t count = (ptrdiff_t)row.width * channels;
    if (store->pattern != TS_STORE_OFFSET || store->transfer != TS_TRANSFER_NONE ||
        tile->output.format.sample != TS_U8 || !ts_has_alpha(channels) || count < TS_GROUP)
        return false;
    const uint8_t *source = ts_view_at(&tile->input, row.x, row.y);
    uint8_t *out = ts_view_at(&tile->output, row.x, row.y);
    for (ptrdiff_t i = 0; i < count; i = ts_next_group(i, count)) {
        TsGroup group = ts_group_load(values + i, TS_F32, 1);
        TsGroup own = ts_group_load(source + i, TS_U8, 1 / ts_white(TS_U8));
        TS_EACH_VECTOR(group,
                       ts_select(ts_alpha_lanes(channels), own.v[v], group.v[v] + store->offset));
        ts_group_prefetch(out + i + tile->output.stride, TS_U8);
        ts_group_store(out + i, TS_U8, ts_white(TS_U8), group);
    }
    return true;
}

void ts_store_row(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                  const float *values)
{
    if (store_offset_bytes(stage, tile, (TsRect){x, y, count, 1}, values))
        return;
    int lanes = count_lanes(stage);
    bool needs_chunks =
        stage->other_count || lanes != stage->channels || lanes != tile->output.format.channels;
    int most = needs_chunks ? CHUNK_PIXELS : count;
    for (int done = 0; done < count; done += most)
        store_chunk(stage, tile, (TsRect){x + done, y, ts_min(count - done, most), 1}, lanes,
                    values + (ptrdiff_t)done * stage->channels);
}
