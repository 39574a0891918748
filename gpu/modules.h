/* The device code: a fatbin for each file in gpu/kernels, embedded by the build. */
#pragma once

typedef struct {
    const char *name;
    const unsigned char *fatbin;
} TsModuleImage;

enum { TS_MAX_MODULES = 32 };

extern const TsModuleImage ts_module_images[]; /* ends with an empty one */
