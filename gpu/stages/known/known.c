#include "gpu/method.h"

const TsGpuMethod ts_gpu_known = {NULL};
