/* The working value of every 8-bit code, under each transfer. */
#pragma once

#include "core/stage.h"

/* Fills the tables. Done once, before any back end is handed out. */
void ts_byte_values_prepare(void);

const float *ts_byte_values(TsTransfer transfer);
