/* What a tile costs the GPU in memory and in time, and so how large it should be. */
#pragma once

#include "core/backend.h"

/* TsBackend's `most_workers`, `tile_size`, `tile_bytes` and `cost`. */
int ts_gpu_most_workers(const TsPass *pass);
TsSize ts_gpu_tile_size(const TsPass *pass);
size_t ts_gpu_tile_bytes(const TsPass *pass, TsSize tile);
TsCost ts_gpu_cost(const TsPass *pass, TsRect tile);
