#pragma once

#include "bench/row.h"

enum { MOST_GPU_PEERS = 3 };

typedef struct {
    Row row;
    const char *peers[MOST_GPU_PEERS]; /* GpuPeer functions */
} GpuRow;

extern const GpuRow gpu_rows[]; /* ends with an empty one */
