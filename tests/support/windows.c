#include "tests/support/system.h"

#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define ERRAND_VARIABLE "TESSERA_TEST_ERRAND"

enum { ABORT_STATUS = 256 };

void set_variable(const char *name, const char *value)
{
    _putenv_s(name, value ? value : "");
}

/* Wine accepts a job's limits without applying them. */
bool cap_resources(size_t bytes, int processor_seconds)
{
    (void)bytes, (void)processor_seconds;
    return false;
}

/* There is no fork, so the program starts again, at the same address, and finds this in its
 * environment: a letter for each half of a byte. */
typedef union {
    struct {
        int (*work)(const void *data);
        char data[256];
    };
    unsigned char bytes[256 + sizeof(void *)];
} Errand;

static void report_abort(int number)
{
    (void)number;
    _exit(ABORT_STATUS);
}

static int run_errand(const char *letters)
{
    Errand errand;
    for (size_t index = 0; index < sizeof errand; index++, letters += 2)
        errand.bytes[index] = (unsigned char)((letters[0] - 'a') * 16 + letters[1] - 'a');
    signal(SIGABRT, report_abort);
    return errand.work(errand.data);
}

/* A library that is loaded already is found by its name alone, before the system's. */
__attribute__((constructor)) static void before_main(void)
{
    const char *driver = getenv("FAKE_DRIVER_FILE"), *errand = getenv(ERRAND_VARIABLE);
    if (driver && !LoadLibraryA(driver))
        abort();
    if (errand)
        exit(run_errand(errand));
}

int in_new_process(int (*work)(const void *data), const void *data, size_t size)
{
    Errand errand = {.work = work};
    if (memcpy_s(errand.data, sizeof errand.data, data, size) != 0)
        return PROCESS_CRASHED;
    char letters[2 * sizeof errand + 1] = "";
    for (size_t index = 0; index < 2 * sizeof errand; index++)
        letters[index] = (char)('a' + (errand.bytes[index / 2] >> (index % 2 ? 0 : 4) & 15));
    wchar_t program[MAX_PATH];
    GetModuleFileNameW(NULL, program, MAX_PATH);
    fflush(stdout);
    set_variable(ERRAND_VARIABLE, letters);
    intptr_t status = _wspawnl(_P_WAIT, program, L"errand", NULL);
    set_variable(ERRAND_VARIABLE, NULL);
    if (status == ABORT_STATUS)
        return PROCESS_ABORTED;
    return status >= 0 && status < ABORT_STATUS ? (int)status : PROCESS_CRASHED;
}
