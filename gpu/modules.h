/* The device code: a fatbin for each .cu file, and the kernels in them. The build makes both lists
 * from the sources, so a kernel that does not exist cannot be named. */
#pragma once

#include "gpu/kernel_list.h"

#define TS_KERNEL_ENUMERATOR(module, name) KERNEL_##name,

typedef enum { TS_NO_KERNEL, TS_EACH_KERNEL(TS_KERNEL_ENUMERATOR) TS_KERNEL_END } TsGpuKernel;

extern const unsigned char *const ts_fatbins[TS_MODULE_COUNT];
