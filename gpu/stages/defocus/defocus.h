#pragma once

#include "gpu/kernels/planes.h"

/* Of each cell: what it holds of the slice, divided by its aperture's area, and of all behind. */
typedef struct {
    TsPlanes values;    /* float4: its own, and those behind if it sees them */
    TsPlanes apertures; /* float2: its share of the cell, and its radius or -1 */
    TsPlanes behind;    /* float: the share of the cell */
} TsCells;

/* The slice out of focus, if its cells are larger than pixels. */
typedef struct {
    TsPlanes values; /* float4, times the opacity: its own, and the guess at what is behind */
    TsPlanes covers; /* float2: how much of its light falls here, and its opacity */
} TsVeil;

typedef struct {
    TsStage stage; /* with its taps on the device */
    TsTile tile;
    TsPlanes channels;
    TsSlice slice;
    TsCells cells;
    TsVeil veil;
    TsPlanes picture, trust; /* float4 and float */
} TsDefocusArguments;
