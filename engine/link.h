/* Pixels on their way between the host's images and a device, through a worker's staging buffer. */
#pragma once

#include "core/backend.h"
#include "engine/image.h"

/* Lasts for one tile. Starts as all zero but for the worker. */
typedef struct {
    TsWorker *worker;
    uint8_t *buffer;
    size_t bytes, used;
    TsView arriving; /* in the buffer, if it has data */
    TsImage addressee;
    double host_seconds; /* spent on reading and writing the images */
} TsLink;

/* Queues the filling of a view on the device with the image, extended by the border. */
TsStatus ts_link_send(TsLink *link, const TsImage *from, TsBorder border, const TsView *to);

/* The image has the view once the link has finished. */
TsStatus ts_link_receive(TsLink *link, const TsImage *to, const TsView *from);

/* Waits until nothing is using the tile's memory, whatever `status` its work ended with, and
 * returns the status of it all. */
TsStatus ts_link_finish(TsLink *link, TsStatus status);
