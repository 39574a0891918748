#pragma once

#include "engine/job.h"

/* Appends a line to the file that TESSERA_LOG names, if any. */
void ts_engine_log(const char *filter, const char *route, const TsJob *job, const TsReport *report);
