/* The frame of a test program that is a list of plain checks. */
#pragma once

#include <stdbool.h>

/* Reports a false condition and carries on. Returns the condition. */
#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)

bool check_that(bool holds, const char *text, const char *file, int line);

int checks_failed(void);
int checks_exit_status(void);
