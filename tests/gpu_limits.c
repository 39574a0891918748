/* The card's memory: an image far larger than is allowed, and what idleness gives back. */
#include <stdatomic.h>
#include <string.h>

#include "gpu/device.h"
#include "tests/support/checks.h"
#include "tests/support/large_job.h"
#include "tests/support/run.h"
#include "tests/support/system.h"

enum { MEGABYTE = 1 << 20, PATIENCE_SECONDS = 300 };

static void test_small_budget(void)
{
    set_variable("TESSERA_MEMORY_MB", "4");
    TsReport report = run_large_job();
    set_variable("TESSERA_MEMORY_MB", NULL);
    CHECK(strcmp(report.backend, "cuda") == 0);
    CHECK(report.peak_bytes <= (size_t)4 * MEGABYTE);
}

static atomic_int device_blocks;
static TsDriver real_driver;

static CUresult counted_allocation(CUdeviceptr *block, size_t bytes)
{
    CUresult result = real_driver.cuMemAlloc(block, bytes);
    device_blocks += result == CUDA_SUCCESS;
    return result;
}

static CUresult counted_release(CUdeviceptr block)
{
    device_blocks--;
    return real_driver.cuMemFree(block);
}

static void test_small_budget_then_idleness(void)
{
    real_driver = ts_driver;
    ts_driver.cuMemAlloc = counted_allocation;
    ts_driver.cuMemFree = counted_release;
    test_small_budget();
    CHECK(device_blocks > 0);
    for (int seconds = 0; device_blocks > 0 && seconds < PATIENCE_SECONDS; seconds++)
        ts_sleep(1);
    CHECK(device_blocks == 0);
    CHECK(strcmp(run_large_job().backend, "cuda") == 0);
}

int main(void)
{
    backends_named("cuda");
    test_small_budget_then_idleness();
    return checks_exit_status();
}
