/* A store's arithmetic, on a group of samples. */
#pragma once

#include "cpu_fallback/rows/group.h"

#define TS_EACH_VECTOR(group, value)                                                               \
    _Pragma("GCC unroll 4") for (int v = 0; v < TS_GROUP_VECTORS; v++)(group).v[v] = (value)

TS_SPECIALISED TsFloats ts_unweight(TsFloats pixels, TsSample output, int channels)
{
    TsFloats alpha = ts_spread_alpha(pixels, channels);
    TsFloats colour = ts_keep(alpha != 0, pixels / alpha);
    if (output == TS_F32)
        alpha = ts_select(ts_abs(alpha - 1) <= TS_OPAQUE_SLACK, ts_splat(1), alpha);
    return ts_select(ts_alpha_lanes(channels), alpha, colour);
}

/* `b` is the operand's samples, in the same channels. A step that gives no alpha leaves junk. */
TS_SPECIALISED TsGroup ts_group_step(const TsStep *step, TsGroup a, const float *b, TsSample output,
                                     int channels)
{
#define B ts_load(b + (ptrdiff_t)v * TS_LANES)
    float p = step->p, q = step->q;
    if (step->op == TS_OP_UNWEIGHT)
        TS_EACH_VECTOR(a, ts_unweight(a.v[v], output, channels));
    else if (step->op == TS_OP_MIX)
        TS_EACH_VECTOR(a, ts_add_product(q * B, p, a.v[v]));
    else if (step->op == TS_OP_ALPHA)
        TS_EACH_VECTOR(a, ts_select(ts_alpha_lanes(channels), B, a.v[v]));
    else if (step->op == TS_OP_SCALE)
        TS_EACH_VECTOR(a, ts_add_product(ts_splat(q), p, a.v[v]));
    else if (step->op == TS_OP_GATE)
        TS_EACH_VECTOR(a, ts_keep(~(ts_abs(a.v[v]) < p), a.v[v]));
    else if (step->op == TS_OP_OVER)
        TS_EACH_VECTOR(a, a.v[v] + (p - ts_spread_alpha(a.v[v], channels)) * B);
    else if (step->op == TS_OP_BACKED)
        TS_EACH_VECTOR(a, ts_select(ts_spread_alpha(a.v[v], channels) == 0, B, a.v[v]));
    else if (step->op == TS_OP_FADE)
        TS_EACH_VECTOR(a, ts_select(ts_alpha_lanes(channels), p ? a.v[v] * B : B, a.v[v]));
    else if (step->op == TS_OP_MULTIPLY)
        TS_EACH_VECTOR(a, a.v[v] * B);
    else if (step->op == TS_OP_GREATER)
        TS_EACH_VECTOR(a, ts_select(a.v[v] != a.v[v], B, ts_greater(B, a.v[v])));
    else if (step->op == TS_OP_DIVIDE)
        TS_EACH_VECTOR(a, ts_select(B < p, ts_splat(q), a.v[v] / B));
    else if (step->op == TS_OP_DIVIDE_INTO)
        TS_EACH_VECTOR(a, ts_select(a.v[v] < p, ts_splat(q), B / a.v[v]));
    else
        TS_EACH_VECTOR(a, ts_select(ts_alpha_lanes(channels), ts_keep(B > 0, ts_splat(1)), a.v[v]));
    return a;
#undef B
}
