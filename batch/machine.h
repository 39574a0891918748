/* What this machine has to spare. */
#pragma once

#include <glib.h>

typedef struct {
    int cores;
    double free_bytes; /* INFINITY if it is not known */
} TsMachine;

/* Within the limits of this process's control groups. `root` holds proc and sys: "/". */
TsMachine ts_machine_read(const char *root);

/* Of the card that CUDA would use, as nvidia-smi tells; INFINITY if it does not. */
double ts_machine_free_gpu_bytes(void);
