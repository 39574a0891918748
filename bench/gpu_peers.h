/* What the GPU benchmark gives a peer. Peers are a library of their own: see build-gpu-peers. */
#pragma once

#include "core/plan.h"

typedef struct {
    const TsStage *stage; /* Tessera's first, for its reach and weights */
    const float *weights; /* on the device: those of a separable stage's rows, or a dense one's */
    TsView input;         /* the layer, with the border in place around it */
    TsView spare;         /* as large as the input, with room for samples twice as wide */
    TsView output;
    void *stream;
} GpuRace;

/* Queues its work on the stream. False if it refuses. */
typedef bool GpuPeer(const GpuRace *race);

/* The settings that peers cannot read from the stage. */
#define BILATERAL_SIGMA_SPACE 3.3
#define BILATERAL_SIGMA_RANGE 0.1
#define CANNY_LOW 0.04
#define CANNY_HIGH 0.1
