#include "core/arithmetic.h"

static bool has_alpha(TsPlane plane)
{
    return ts_has_alpha(ts_plane_channels(plane));
}

static int colours(TsPlane plane)
{
    return ts_colour_channels(ts_plane_channels(plane));
}

/* `b` is NULL for a step without an operand. */
static TsPlane add_step(TsPlane a, const TsPlane *b, TsOp op, double p, double q, int channels)
{
    TsStage stage = {
        TS_STAGE_POINTWISE,
        .output_format = {TS_F32, channels},
        .other_count = b != NULL,
        .store = {1, {{op, b ? 0 : TS_NO_OPERAND, (float)p, (float)q}}},
    };
    return ts_stage_with(a, stage, a.node->size, b);
}

static TsPlane combine(TsPlane a, TsPlane b, TsOp op, double p, double q)
{
    return add_step(a, &b, op, p, q, ts_max(colours(a), colours(b)));
}

TsPlane ts_scale(TsPlane a, double factor, double offset)
{
    bool idle = factor == 1 && offset == 0 && !has_alpha(a);
    return idle ? a : add_step(a, NULL, TS_OP_SCALE, factor, offset, colours(a));
}

TsPlane ts_offset(TsPlane a, double offset)
{
    return ts_scale(a, 1, offset);
}

TsPlane ts_gate(TsPlane a, double threshold)
{
    return threshold > 0 ? add_step(a, NULL, TS_OP_GATE, threshold, 0, colours(a))
                         : ts_offset(a, 0);
}

TsPlane ts_subtract(TsPlane a, TsPlane b)
{
    return ts_add_scaled(a, b, -1);
}

TsPlane ts_add_scaled(TsPlane a, TsPlane b, double factor)
{
    return combine(a, b, TS_OP_MIX, 1, factor);
}

TsPlane ts_multiply(TsPlane a, TsPlane b)
{
    return combine(a, b, TS_OP_MULTIPLY, 0, 0);
}

TsPlane ts_maximum(TsPlane a, TsPlane b)
{
    return combine(a, b, TS_OP_GREATER, 0, 0);
}

TsPlane ts_divide(TsPlane a, TsPlane b, double least, double otherwise)
{
    return combine(a, b, TS_OP_DIVIDE, least, otherwise);
}

TsPlane ts_unweighted(TsPlane a)
{
    return has_alpha(a) ? add_step(a, NULL, TS_OP_UNWEIGHT, 0, 0, ts_plane_channels(a)) : a;
}

TsPlane ts_over(TsPlane a, TsPlane b, double full)
{
    return has_alpha(a) ? combine(a, b, TS_OP_OVER, full, 0) : a;
}

TsPlane ts_backed(TsPlane a, TsPlane b)
{
    return has_alpha(a) ? combine(a, b, TS_OP_BACKED, 0, 0) : a;
}

TsPlane ts_faded(TsPlane a, TsPlane b)
{
    return add_step(a, &b, TS_OP_FADE, has_alpha(a), 0, colours(a) + 1);
}

static TsPlane take_alpha(TsPlane a, TsPlane b, TsOp op)
{
    TsPlane undecoded = ts_stored(b);
    return has_alpha(b) ? add_step(a, &undecoded, op, 0, 0, colours(a) + 1) : ts_offset(a, 0);
}

TsPlane ts_with_alpha(TsPlane a, TsPlane b)
{
    return take_alpha(a, b, TS_OP_ALPHA);
}

TsPlane ts_with_silhouette(TsPlane a, TsPlane b)
{
    return take_alpha(a, b, TS_OP_SILHOUETTE);
}

TsPlane ts_grey(TsPlane a)
{
    return colours(a) == 1 ? a : ts_with_alpha(ts_luma(a), a);
}
