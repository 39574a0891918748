/* One file of a batch: opened, filtered and written. */
#pragma once

#include "batch/batch.h"

/* Leaves no image and no draft behind. Sets the error if it returns TS_FILE_FAILED. It may set
 * `warning`, which starts as NULL, to what could not be carried over; free it. */
TsFileOutcome ts_batch_file(const TsBatch *batch, guint index, char **warning, GError **error);
