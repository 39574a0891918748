/* A program gets its arguments as one line, which its C library splits. */
#pragma once

/* For CreateProcess. Free it. */
char *ts_command_line_of(const char *const *words);
