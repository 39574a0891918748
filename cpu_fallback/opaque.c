#include "cpu_fallback/opaque.h"

/* After so many rows the integers get another try. */
enum { GENERAL_BAND = 64 };

/* All bits of the colour samples, for a vector of pixels. */
static TsLongs colour_bits(TsFormat format)
{
    int pixel_bits = 8 * ts_pixel_bytes(format), alpha_bits = 8 * ts_sample_bytes(format.sample);
    uint64_t bits = 0;
    for (int shift = 0; shift < 64; shift += pixel_bits)
        bits |= ((UINT64_C(1) << (pixel_bits - alpha_bits)) - 1) << shift;
    return (TsLongs){0} + (long long)bits;
}

static bool floats_are_opaque(const uint8_t *row, int count, int channels)
{
    const uint32_t one = 0x3f800000;
    uint32_t differences = 0;
    for (ptrdiff_t x = 1; x <= count; x++) {
        uint32_t alpha;
        memcpy(&alpha, row + (x * channels - 1) * sizeof alpha, sizeof alpha);
        differences |= alpha ^ one;
    }
    return !differences;
}

bool ts_row_is_opaque(const TsStage *stage, const TsTile *tile, int y)
{
    TsFormat format = tile->input.format;
    if (!ts_has_alpha(format.channels))
        return true;
    TsRect wide = ts_rect_grow(tile->output.rect, stage->reach_x, 0);
    const uint8_t *row = ts_view_at(&tile->input, wide.x, y);
    if (format.sample == TS_F32)
        return floats_are_opaque(row, wide.width, format.channels);
    int bytes = wide.width * ts_pixel_bytes(format);
    TsLongs common = ~(TsLongs){0};
    if (bytes < TS_VECTOR_BYTES) {
        TsLongs few = common;
        memcpy(&few, row, bytes);
        common = few;
    } else {
        common = (TsLongs)ts_load(row + bytes - TS_VECTOR_BYTES);
#pragma GCC unroll 4
        for (int done = 0; done < bytes - TS_VECTOR_BYTES; done += TS_VECTOR_BYTES)
            common &= (TsLongs)ts_load(row + done);
    }
    return !ts_any((TsInts)(common | colour_bits(format)) != -1);
}

TsStatus ts_run_by_opacity(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                           TsOpaqueFunction *opaque, TsStageFunction *general)
{
    TsStatus status = TS_OK;
    TsTile part = *tile;
    TsRect rest = tile->output.rect;
    for (bool hopeful = true; rest.height > 0 && status == TS_OK; hopeful = !hopeful) {
        int mark = worker->arena->taken, rows = ts_min(rest.height, GENERAL_BAND);
        part.output = ts_view_crop(&tile->output, rest);
        if (hopeful) {
            status = opaque(worker, stage, &part, &rows);
        } else {
            part.output.rect.height = rows;
            status = general(worker, stage, &part);
        }
        ts_arena_rewind(worker->arena, mark);
        rest.y += rows;
        rest.height -= rows;
    }
    return status;
}
