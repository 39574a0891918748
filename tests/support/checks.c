#include "tests/support/checks.h"

#include <stdio.h>
#include <stdlib.h>

static int made, failed;

bool check_that(bool holds, const char *text, const char *file, int line)
{
    made++;
    if (!holds) {
        failed++;
        printf("FAILED %s:%d: %s\n", file, line, text);
        fflush(stdout);
    }
    return holds;
}

int checks_failed(void)
{
    return failed;
}

int checks_exit_status(void)
{
    printf("%d of %d checks passed\n", made - failed, made);
    return failed || !made ? EXIT_FAILURE : EXIT_SUCCESS;
}
