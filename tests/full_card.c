/* A real card that another process has taken. This fills all of it for a moment, so it is in no
 * suite. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/checks.h"
#include "tests/support/large_job.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"

enum { MEGABYTE = 1 << 20, MOST_BLOCKS = 4096 };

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
    return run_large_job();
}

/* Whether it stays on the card, with the CPU's pixels to within a step. */
static bool wide_box_runs_on_card(int radius)
{
    char text[64];
    snprintf(text, sizeof text, "box radius-x=%d radius-y=%d", radius, radius);
    Case test = case_with(settings_read(text), (TsLayer){6000, 4000, {TS_U16, 4}});
    test.threads = 16;
    Image source = case_paint(&test), on_card, on_cpu;
    TsError error = {""};
    bool right = case_run(&test, backends_named("cuda")[0], &source, &on_card, &error);
    printf("%s in %zu MB and %.0f ms. %s\n", text, last_report()->peak_bytes / MEGABYTE,
           last_report()->total_ms, error.message);
    right &= case_run(&test, backends_named("cpu")[0], &source, &on_cpu, &error);
    for (int y = 0; right && y < test.layer.height; y++)
        for (int x = 0; x < test.layer.width; x++)
            for (int channel = 0; channel < test.layer.format.channels; channel++)
                right &= fabs(view_get(&on_card.view, x, y, channel) -
                              view_get(&on_cpu.view, x, y, channel)) < 1.5 / 65535;
    image_free(&source);
    image_free(&on_card);
    image_free(&on_cpu);
    return right;
}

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
    CHECK(run_hog(sockets[1], 256) && wide_box_runs_on_card(200) && wide_box_runs_on_card(1000));
    CHECK(strcmp(run_beside_hog(sockets[1], 2048).backend, "cuda") == 0);
    close(sockets[1]);
    wait(NULL);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    test_card_taken_by_another_process();
    return checks_exit_status();
}
