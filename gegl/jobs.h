/* Jobs that run in GIMP's process while GIMP goes on answering. A job gathers the layer's pixels
 * between the main loop's events, and filters them on threads of its own. It stops when its owner
 * or GIMP ends. All of this is for the main thread. */
#pragma once

#include "gegl/orders.h"

/* Takes the order's settings, and replaces the owner's last job. Returns when the job has ended, or
 * after half a second, so that a short one needs no polling. */
void ts_jobs_start(const TsOrder *order, GeglNode *layer, const Babl *format);

/* For ts_news_find. Free it. */
char *ts_jobs_news(void);

/* Takes the next result of a job that is done, with its region at the origin; or returns NULL. */
GeglBuffer *ts_jobs_collect(int owner);
