#include "gpu/method.h"

const TsGpuMethod ts_gpu_threshold = {NULL};
const TsGpuMethod ts_gpu_wiener = {NULL};
