/* TS_STAGE_BLOOM: weighs each pixel by its alpha, and a bright one by more. It gives the colour
 * times that weight, and the weight in alpha's place. */
#pragma once

#include "core/pixels.h"

typedef struct {
    float strength; /* what white counts, beyond 1 */
} TsBloom;

TS_INLINE float ts_bloom_weight(TsBloom bloom, float luma, float alpha)
{
    float excess = 2 * luma - 1;
    excess = excess > 0 ? excess : 0;
    excess = excess < 1 ? excess : 1;
    return alpha * (1 + bloom.strength * excess * excess);
}
