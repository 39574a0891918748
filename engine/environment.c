#include "engine/environment.h"

#include <stdlib.h>
#include <string.h>

#include "core/sharing.h"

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

static long positive_value_of(const char *variable)
{
    const char *value = value_of(variable);
    char *end = NULL;
    long number = value ? strtol(value, &end, 10) : 0;
    return number > 0 && !*end ? number : 0;
}

long ts_environment_megabytes(void)
{
    return positive_value_of("TESSERA_MEMORY_MB");
}

int ts_environment_sharers(void)
{
    return ts_max((int)positive_value_of(TS_JOBS_VARIABLE), 1);
}

int ts_environment_crowding(void)
{
    enum { FILTERING_IS_ONE_PART_IN = 4 };
    return ts_ceil_div(ts_environment_sharers(), FILTERING_IS_ONE_PART_IN);
}

long ts_environment_cache_megabytes(void)
{
    return positive_value_of(TS_CACHE_VARIABLE);
}

bool ts_environment_check(TsError *error)
{
    if (ts_environment_backend() == TS_BACKEND_AUTO && !backend_is("auto"))
        return ts_fail(error, "TESSERA_BACKEND must be auto, cpu or cuda");
    if (value_of("TESSERA_MEMORY_MB") && ts_environment_megabytes() == 0)
        return ts_fail(error, "TESSERA_MEMORY_MB must be a whole number of megabytes, 1 or more");
    return true;
}
