#include "engine/environment.h"

#include <stdlib.h>
#include <string.h>

static const char *value_of(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static bool backend_is(const char *name)
{
    const char *value = value_of("TESSERA_BACKEND");
    return strcmp(value ? value : "auto", name) == 0;
}

TsBackendChoice ts_environment_backend(void)
{
    if (backend_is("cuda"))
        return TS_BACKEND_CUDA;
    return backend_is("cpu") ? TS_BACKEND_CPU : TS_BACKEND_AUTO;
}

long ts_environment_megabytes(void)
{
    const char *value = value_of("TESSERA_MEMORY_MB");
    char *end = NULL;
    long megabytes = value ? strtol(value, &end, 10) : 0;
    return megabytes > 0 && !*end ? megabytes : 0;
}

bool ts_environment_check(TsError *error)
{
    if (ts_environment_backend() == TS_BACKEND_AUTO && !backend_is("auto"))
        return ts_fail(error, "TESSERA_BACKEND must be auto, cpu or cuda");
    if (value_of("TESSERA_MEMORY_MB") && ts_environment_megabytes() == 0)
        return ts_fail(error, "TESSERA_MEMORY_MB must be a whole number of megabytes, 1 or more");
    return true;
}
