#include "gpu/driver.h"

#include <string.h>

#include "platform/platform.h"

TsDriver ts_driver;

#define QUOTED(name) #name
#define ENTRY(call) {QUOTED(call), (void *)&ts_driver.call},

static const struct {
    const char *name;
    void *member;
} entries[] = {TS_DRIVER_CALLS(ENTRY)};

enum { MAJOR_VERSION = 1000 };

static bool open_library(TsError *error)
{
    void *library = ts_driver_library();
    if (!library)
        return ts_fail(error, "no NVIDIA driver found");
    for (size_t index = 0; index < sizeof entries / sizeof *entries; index++) {
        void *function = ts_library_symbol(library, entries[index].name);
        if (!function)
            return ts_fail(error, "the NVIDIA driver is too old: it lacks %s", entries[index].name);
        memcpy(entries[index].member, (const void *)&function, sizeof function);
    }

    /* Machine code runs on any driver of the same major version. */
    int version = 0, needed = CUDA_VERSION / MAJOR_VERSION;
    if (ts_driver.cuDriverGetVersion(&version) != CUDA_SUCCESS)
        return true; /* then starting it will say what is wrong */
    if (version / MAJOR_VERSION < needed)
        return ts_fail(error, "the NVIDIA driver is too old: it offers CUDA %d, and %d is needed",
                       version / MAJOR_VERSION, needed);
    return true;
}

bool ts_driver_open(TsError *error)
{
    static TsLock lock = TS_UNLOCKED;
    static bool is_open;
    ts_lock(&lock);
    bool opened = is_open = is_open || open_library(error);
    ts_unlock(&lock);
    return opened;
}

static bool means_no_code(CUresult result)
{
    return result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
           result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND ||
           result == CUDA_ERROR_JIT_COMPILATION_DISABLED;
}

bool ts_driver_is_hopeless(CUresult result)
{
    return means_no_code(result) || result == CUDA_ERROR_NO_DEVICE ||
           result == CUDA_ERROR_STUB_LIBRARY || result == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ||
           result == CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE;
}

TsStatus ts_driver_check(CUresult result, const char *doing, TsError *error)
{
    const char *text = NULL;
    if (result == CUDA_SUCCESS)
        return TS_OK;
    if (result == CUDA_ERROR_NO_DEVICE)
        ts_fail(error, "no NVIDIA GPU found");
    else if (means_no_code(result))
        ts_fail(error, "this Tessera has no code for this GPU");
    else if (ts_driver.cuGetErrorString(result, &text) == CUDA_SUCCESS && text)
        ts_fail(error, "CUDA failed while %s: %s", doing, text);
    else
        ts_fail(error, "CUDA failed while %s: error %d", doing, (int)result);
    return result == CUDA_ERROR_OUT_OF_MEMORY ? TS_NO_MEMORY : TS_FAILED;
}
