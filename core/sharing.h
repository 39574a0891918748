/* How a batch tells each of its processes that it does not have the machine to itself. These
 * environment variables are not for users. */
#pragma once

#define TS_JOBS_VARIABLE "TESSERA_PRIVATE_JOBS"
#define TS_CACHE_VARIABLE "TESSERA_PRIVATE_CACHE_MB"
