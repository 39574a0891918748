#pragma once

#include <stddef.h>
#include <stdint.h>

/* Aborts if the bytes, as a kernel's text, break one of the parser's promises. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
