/* Reading a grid that stayed on the device, where the view reaches past what the grid holds. */
#pragma once

#include "core/border.h"
#include "gpu/kernels/arguments.h"

typedef struct {
    TsView to, grid;
    TsSize size; /* of the layer that the grid is part of */
    TsBorder border;
} TsExtendArguments;
