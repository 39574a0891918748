/* What a tile costs the GPU in memory and in time, and so how large it should be. */
#pragma once

#include "core/backend.h"

/* The members of TsBackend and TsDeviceCalls that have these names. */
bool ts_gpu_streams_well(const TsPass *pass);
TsSize ts_gpu_tile_size(const TsPass *pass);
size_t ts_gpu_tile_bytes(const TsPass *pass, TsSize tile);
TsCost ts_gpu_cost(const TsPass *pass, TsRect tile);
