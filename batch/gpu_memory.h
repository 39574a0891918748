#pragma once

/* Of the card that CUDA would use, as nvidia-smi tells; INFINITY if it does not. */
double ts_free_gpu_bytes(void);
