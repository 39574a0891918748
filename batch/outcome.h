/* What became of one file of a batch. */
#pragma once

typedef enum { TS_FILE_WRITTEN, TS_FILE_SKIPPED, TS_FILE_FAILED, TS_FILE_OUTCOMES } TsFileOutcome;
