#include "cpu_fallback/cpu.h"

#include "platform/platform.h"

extern const TsBackend ts_cpu_backend_baseline, ts_cpu_backend_avx2, ts_cpu_backend_avx512;

static const TsBackend *backends[4];

static void find_backends(void)
{
    const TsBackend **next = backends;
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi2");
    if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        *next++ = &ts_cpu_backend_avx512;
    if (avx2)
        *next++ = &ts_cpu_backend_avx2;
#endif
    *next = &ts_cpu_backend_baseline;
}

const TsBackend *const *ts_cpu_backends(void)
{
    static TsLock lock = TS_UNLOCKED;
    ts_lock(&lock);
    if (!*backends)
        find_backends();
    ts_unlock(&lock);
    return backends;
}
