/* TS_STAGE_GRADIENT: something of the slopes gx and gy. */
#pragma once

/* XCF files store the first four numbers. */
typedef enum {
    TS_GRADIENT_MAGNITUDE, /* gain hypot(gx, gy) */
    TS_GRADIENT_X,         /* gain gx / 2 */
    TS_GRADIENT_Y,         /* gain gy / 2 */
    TS_GRADIENT_DIRECTION, /* atan2(gy, gx) / 2 pi in [0, 1); 0 where flat */
    TS_GRADIENT_NORMAL, /* from one channel, three: 1/2 + normalise(-gain gx, gain_y gy, 1) / 2 */
} TsGradientComponent;

/* gx is `smooth` down the column times `difference` along the row, over `divisor`; gy is its
 * transpose. Both arrays go by distance from the centre, up to the stage's reach (1 or 2);
 * difference[k] weighs the pixel k after the centre minus the one k before. Differences are taken
 * first or of identical sums, so that a flat area gives exactly 0. */
typedef struct {
    TsGradientComponent component;
    float smooth[3], difference[3];
    float divisor;
    float gain, gain_y;
} TsGradient;
