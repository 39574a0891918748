/* The CPU measures: it reads a sliver of the layer, and every back end gets the same answer. */
#include "gpu/method.h"

const TsGpuMethod ts_gpu_noise_sample = {NULL};
const TsGpuMethod ts_gpu_noise_fit = {NULL};
