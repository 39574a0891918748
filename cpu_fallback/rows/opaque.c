#include "cpu_fallback/rows/opaque.h"

/* After so many rows the opaque way gets another try. */
enum { GENERAL_BAND = 64 };

/* A vector of pixels with nothing but this in the place of each alpha. */
static TsInts in_alphas(TsFormat format, uint32_t bits)
{
    if (format.sample > TS_U16)
        return ts_alpha_lanes(format.channels) & (int32_t)bits;
    int pixel_bits = 8 * ts_pixel_bytes(format), alpha_bits = 8 * ts_sample_bytes(format.sample);
    uint64_t pixels = 0;
    for (int end = pixel_bits; end <= 64; end += pixel_bits)
        pixels |= (uint64_t)(bits >> (32 - alpha_bits)) << (end - alpha_bits);
    return (TsInts)((TsLongs){0} + (long long)pixels);
}

bool ts_row_is_opaque(const TsStage *stage, const TsTile *tile, int y)
{
    const uint32_t float_one = 0x3f800000;
    TsFormat format = tile->input.format;
    if (!ts_has_alpha(format.channels))
        return true;
    TsRect wide = ts_rect_grow(tile->output.rect, stage->reach_x, 0);
    const uint8_t *row = ts_view_at(&tile->input, wide.x, y);
    int bytes = wide.width * ts_pixel_bytes(format);
    TsInts opaque = in_alphas(format, format.sample == TS_F32 ? float_one : UINT32_MAX);
    TsInts last = opaque;
    if (bytes < TS_VECTOR_BYTES)
        memcpy(&last, row, bytes);
    else
        last = (TsInts)ts_load(row + bytes - TS_VECTOR_BYTES);
    TsInts differences = last ^ opaque;
#pragma GCC unroll 4
    for (int done = 0; done < bytes - TS_VECTOR_BYTES; done += TS_VECTOR_BYTES)
        differences |= (TsInts)ts_load(row + done) ^ opaque;
    return !ts_any((differences & in_alphas(format, UINT32_MAX)) != 0);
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
            worker->shortcuts |= rows > 0 ? TS_SHORTCUT_OPAQUE : 0;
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
