#include "gpu/method.h"

const TsGpuMethod ts_gpu_sparse = {NULL};
