/* What this machine has to spare. */
#pragma once

typedef struct {
    int cores;
    double free_bytes; /* INFINITY if it is not known */
} TsMachine;

TsMachine ts_machine_read(void);
