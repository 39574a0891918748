/* What a tile costs the GPU in memory and in time, and so how large it should be. */
#pragma once

#include "core/backend.h"

/* TsBackend's `tile_size` and `tile_bytes`. Its `estimate` is in gpu.h. */
TsSize ts_gpu_tile_size(const TsPass *pass, TsFormat input);
size_t ts_gpu_tile_bytes(const TsPass *pass, TsFormat input, TsSize tile);
