#pragma once

/* The pixels of a block of threads. Each thread takes one sample in each row. */
enum { TS_SPARSE_COLUMNS = 32, TS_SPARSE_ROWS = 16 };
