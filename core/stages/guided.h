/* TS_STAGE_GUIDED: each colour, as the mean of the lines that best fit the windows around it. */
#pragma once

typedef struct {
    int radius; /* half the stage's reach */
    float epsilon;
} TsGuided;
