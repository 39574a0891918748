/* A stage's store, on a quad: see core/store.h. */
#pragma once

#include "gpu/kernels/pixels.cuh"

/* 0 for a denormal, whose reciprocal would be infinite. */
__device__ inline float reciprocal_of_alpha(float alpha)
{
    return fabsf(alpha) < 1.2e-38f ? 0 : quick_reciprocal(alpha);
}

__device__ inline float settled_alpha(float alpha)
{
    return fabsf(alpha - 1) <= TS_OPAQUE_SLACK ? 1 : alpha;
}

__device__ __forceinline__ void unweight(Quad &quad)
{
#pragma unroll
    for (float4 &pixel : quad.pixel) {
        const float scale = reciprocal_of_alpha(pixel.w);
        pixel =
            make_float4(pixel.x * scale, pixel.y * scale, pixel.z * scale, settled_alpha(pixel.w));
    }
}

/* Each colour becomes function(its own value, that of `other`, its own alpha). */
template <typename Function>
__device__ __forceinline__ void combine(Quad &quad, const Quad &other, Function function)
{
#pragma unroll
    for (int index = 0; index < 4; index++) {
        float4 &a = quad.pixel[index];
        const float4 b = other.pixel[index];
        a = make_float4(function(a.x, b.x, a.w), function(a.y, b.y, a.w), function(a.z, b.z, a.w),
                        a.w);
    }
}

__device__ __forceinline__ void run_step(const TsStep &step, Quad &quad, const Quad &other)
{
    const float p = step.p, q = step.q;
    if (step.op >= TS_OP_ALPHA) {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const float alpha = other.pixel[index].w;
            quad.pixel[index].w = step.op == TS_OP_ALPHA ? alpha : alpha > 0;
        }
    } else if (step.op == TS_OP_UNWEIGHT) {
        unweight(quad);
    } else if (step.op == TS_OP_MIX) {
        combine(quad, other, [=](float a, float b, float) { return p * a + q * b; });
    } else if (step.op == TS_OP_SCALE) {
        combine(quad, other, [=](float a, float, float) { return p * a + q; });
    } else if (step.op == TS_OP_OVER) {
        combine(quad, other, [=](float a, float b, float alpha) { return a + (p - alpha) * b; });
    } else if (step.op == TS_OP_GATE) {
        combine(quad, other, [=](float a, float, float) { return fabsf(a) < p ? 0 : a; });
    } else if (step.op == TS_OP_BACKED) {
        combine(quad, other, [](float a, float b, float alpha) { return alpha == 0 ? b : a; });
    } else if (step.op == TS_OP_FADE) {
#pragma unroll
        for (int index = 0; index < 4; index++)
            quad.pixel[index].w = (p ? quad.pixel[index].w : 1) * other.pixel[index].x;
    } else if (step.op == TS_OP_MULTIPLY) {
        combine(quad, other, [](float a, float b, float) { return a * b; });
    } else if (step.op == TS_OP_GREATER) {
        combine(quad, other, [](float a, float b, float) { return fmaxf(a, b); });
    } else {
        const bool into = step.op == TS_OP_DIVIDE_INTO;
        combine(quad, other, [=](float a, float b, float) {
            return (into ? a : b) < p ? q : __fdividef(into ? b : a, into ? a : b);
        });
    }
}

/* All threads take the same branches. The last operand stays in registers for the next step. */
template <typename LoadOperand>
__device__ __forceinline__ void run_steps(const TsStore &store, Quad &quad,
                                          LoadOperand load_operand)
{
    Quad operand = {};
    int loaded = TS_NO_OPERAND;
#pragma unroll 1
    for (int index = 0; index < store.step_count; index++) {
        const TsStep &step = store.steps[index];
        if (step.operand != TS_NO_OPERAND && step.operand != loaded)
            operand = load_operand(loaded = step.operand);
        run_step(step, quad, operand);
    }
}

__device__ __forceinline__ void encode_quad(const TsView &output, TsTransfer transfer, int x, int y,
                                            Quad quad)
{
    apply_curve(quad, transfer == TS_TRANSFER_TO_SRGB, transfer == TS_TRANSFER_TO_LINEAR);
    write_quad(output, x, y, quad);
}

__device__ __forceinline__ void store_quad(const TsStage &stage, const TsTile &tile, int x, int y,
                                           Quad quad)
{
    run_steps(stage.store, quad, [&](int index) {
        return load_quad(tile.others[index], stage.other_loads[index], x, y);
    });
    encode_quad(tile.output, stage.store.transfer, x, y, quad);
}
