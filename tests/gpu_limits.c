/* The card's memory: an image far larger than is allowed, what idleness gives back, and, with
 * --fill-the-card, a real card that another process has taken. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filters/filters.h"
#include "gpu/device.h"
#include "tests/support/accuracy.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"

enum { MEGABYTE = 1 << 20, MOST_BLOCKS = 4096, PATIENCE_SECONDS = 300 };

static TsReport run_and_compare(void)
{
    Case test =
        case_plain(ts_filter_find("gaussian"), (TsLayer){1600, 1000, {TS_U16, 4, TS_CURVE_SRGB}});
    test.threads = 8;
    Image source = case_paint(&test), result = case_new_result(&test);
    TsJob job = case_job(&test, &source, &result);
    job.backend = TS_BACKEND_CUDA;
    TsReport report;
    TsError error;
    CHECK(ts_engine_run(test_context(), &job, &report) == TS_OK);
    Expectation expectation = expectation_new(&test, &source.view);
    if (!CHECK(expectation_is_met(&expectation, &result.view, &error)))
        puts(error.message);
    printf("on %s in %zu kB. %s\n", report.device, report.peak_bytes >> 10, report.reason.message);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&result);
    return report;
}

static void test_small_budget(void)
{
    setenv("TESSERA_MEMORY_MB", "4", 1);
    TsReport report = run_and_compare();
    unsetenv("TESSERA_MEMORY_MB");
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
        sleep(1);
    CHECK(device_blocks == 0);
    CHECK(strcmp(run_and_compare().backend, "cuda") == 0);
}

/* For each number that it is sent, holds all of the card but so many megabytes, or none of it for
 * a negative number. Then it answers with the number of blocks that it holds. */
static void serve_as_hog(int socket)
{
    static void *blocks[MOST_BLOCKS];
    TsWorker worker = {backends_named("cuda")[0]};
    const TsAllocator *card = worker.backend->memory;
    if (worker.backend->join(&worker) != TS_OK)
        return;
    for (int count = 0, spare; read(socket, &spare, sizeof spare) > 0;) {
        while (count > 0)
            card->release(blocks[--count]);
        void *spared = spare > 0 ? card->allocate(card->owner, (size_t)spare * MEGABYTE) : NULL;
        for (size_t bytes = (size_t)16384 * MEGABYTE; spare >= 0 && bytes >= MEGABYTE; bytes /= 2)
            while (count < MOST_BLOCKS && (blocks[count] = card->allocate(card->owner, bytes)))
                count++;
        if (spared)
            card->release(spared);
        if (write(socket, &count, sizeof count) <= 0)
            return;
    }
}

static bool run_hog(int socket, int spare_megabytes)
{
    int blocks = 0;
    return write(socket, &spare_megabytes, sizeof spare_megabytes) > 0 &&
           read(socket, &blocks, sizeof blocks) > 0 && (blocks > 0) == (spare_megabytes >= 0);
}

static TsReport run_beside_hog(int socket, int spare_megabytes)
{
    CHECK(run_hog(socket, spare_megabytes));
    return run_and_compare();
}

/* Takes all of the card for a moment, so it is only run when asked for. */
static void test_card_taken_by_another_process(void)
{
    int sockets[2];
    if (!CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0))
        return;
    bool is_hog = fork() == 0; /* before CUDA starts, which no child can inherit */
    close(sockets[is_hog]);
    if (is_hog) {
        serve_as_hog(sockets[0]);
        _exit(0);
    }
    TsReport no_room_to_start = run_beside_hog(sockets[1], 16);
    CHECK(strcmp(no_room_to_start.backend, "cpu") == 0 && no_room_to_start.tell_user);

    CHECK(run_hog(sockets[1], -1) && ts_context_start_devices(test_context(), NULL));
    TsReport little_room = run_beside_hog(sockets[1], 16);
    CHECK(strcmp(little_room.backend, "cuda") == 0 || little_room.tell_user);
    CHECK(strcmp(run_beside_hog(sockets[1], 2048).backend, "cuda") == 0);
    close(sockets[1]);
    wait(NULL);
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc > 1 && strcmp(argv[1], "--fill-the-card") == 0) {
        test_card_taken_by_another_process();
    } else {
        backends_named("cuda");
        test_small_budget_then_idleness();
    }
    return checks_exit_status();
}
