#include "tests/support/system.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/checks.h"

void set_variable(const char *name, const char *value)
{
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
}

/* An emulator accepts a cap on memory without applying it. */
static bool cap(int resource, rlim_t most)
{
    struct rlimit limit = {most, most};
    CHECK(setrlimit(resource, &limit) == 0);
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == most;
}

bool cap_resources(size_t bytes, int processor_seconds)
{
    return cap(RLIMIT_AS, bytes) && CHECK(cap(RLIMIT_CPU, processor_seconds));
}

int in_new_process(int (*work)(const void *data), const void *data, size_t size)
{
    (void)size;
    fflush(stdout);
    if (fork() == 0)
        exit(work(data));
    int status = 0;
    wait(&status);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    return WTERMSIG(status) == SIGABRT ? PROCESS_ABORTED : PROCESS_CRASHED;
}
