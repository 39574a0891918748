#include "engine/link.h"

#include "platform/platform.h"

enum { ALIGNMENT = 64 };

static const TsDeviceCalls *calls_of(const TsLink *link)
{
    return link->worker->backend->device_calls;
}

static bool needs_no_staging(const TsImage *image, TsRect rect)
{
    return image->pixels.pinned && ts_rect_contains(image->pixels.memory.rect, rect);
}

static bool take_buffer(TsLink *link)
{
    TsWorker *worker = link->worker;
    link->bytes = worker->staging->limit;
    link->buffer = ts_arena_take(worker->staging, worker->backend->staging, link->bytes);
    return link->buffer != NULL;
}

/* Whole rows if they fit, and then whole tiles of the host's. */
static TsSize piece_size(const TsLink *link, const TsView *view)
{
    int pixels = (int)((link->bytes - ALIGNMENT) / (size_t)ts_pixel_bytes(view->format));
    int width = ts_min(view->rect.width, pixels);
    size_t stride = ts_round_up((size_t)width * (size_t)ts_pixel_bytes(view->format), ALIGNMENT);
    int rows = (int)(link->bytes / stride);
    bool is_cut = rows < view->rect.height && rows > TS_TILE_QUANTUM;
    return (TsSize){width, is_cut ? ts_round_down(rows, TS_TILE_QUANTUM) : rows};
}

/* Frees the buffer for the next piece. */
static TsStatus drain(TsLink *link)
{
    TsStatus status = calls_of(link)->wait(link->worker);
    if (status == TS_OK && link->arriving.data) {
        double began = ts_now();
        ts_image_write(&link->addressee, &link->arriving);
        link->host_seconds += ts_now() - began;
    }
    link->arriving.data = NULL;
    link->used = 0;
    return status;
}

static TsStatus send_piece(TsLink *link, const TsImage *image, TsBorder border, TsView piece,
                           const TsView *on_device)
{
    size_t bytes = (size_t)piece.stride * (size_t)piece.rect.height;
    TsStatus status = link->used + bytes > link->bytes ? drain(link) : TS_OK;
    if (status != TS_OK)
        return status;
    piece.data += link->used;
    link->used += bytes;
    double began = ts_now();
    ts_image_read(image, border, &piece);
    link->host_seconds += ts_now() - began;
    return calls_of(link)->copy(link->worker, on_device, &piece, piece.rect, TS_TO_DEVICE);
}

/* It is queued behind what is being sent from the buffer, so it need not wait for that. */
static TsStatus receive_piece(TsLink *link, const TsImage *image, TsView piece,
                              const TsView *on_device)
{
    TsStatus status = link->arriving.data ? drain(link) : TS_OK;
    if (status == TS_OK)
        status = calls_of(link)->copy(link->worker, &piece, on_device, piece.rect, TS_TO_HOST);
    if (status == TS_OK) {
        link->arriving = piece;
        link->addressee = *image;
        link->used = link->bytes;
    }
    return status;
}

static TsStatus carry(TsLink *link, const TsImage *image, TsBorder border, const TsView *on_device,
                      TsDirection direction)
{
    if (!link->buffer && !take_buffer(link))
        return TS_NO_MEMORY;
    TsRect all = on_device->rect;
    TsSize size = piece_size(link, on_device);
    TsStatus status = TS_OK;
    for (int y = 0; status == TS_OK && y < all.height; y += size.height) {
        for (int x = 0; status == TS_OK && x < all.width; x += size.width) {
            TsRect rect = {all.x + x, all.y + y, size.width, size.height};
            TsView piece = {link->buffer, 0, ts_rect_intersect(all, rect), on_device->format};
            piece.stride = (ptrdiff_t)ts_round_up(ts_view_row_bytes(&piece), ALIGNMENT);
            status = direction == TS_TO_DEVICE ? send_piece(link, image, border, piece, on_device)
                                               : receive_piece(link, image, piece, on_device);
        }
    }
    return status;
}

TsStatus ts_link_send(TsLink *link, const TsImage *from, TsBorder border, const TsView *to)
{
    if (needs_no_staging(from, to->rect))
        return calls_of(link)->copy(link->worker, to, &from->pixels.memory, to->rect, TS_TO_DEVICE);
    return carry(link, from, border, to, TS_TO_DEVICE);
}

TsStatus ts_link_receive(TsLink *link, const TsImage *to, const TsView *from)
{
    if (needs_no_staging(to, from->rect))
        return calls_of(link)->copy(link->worker, &to->pixels.memory, from, from->rect, TS_TO_HOST);
    return carry(link, to, TS_BORDER_ZERO, from, TS_TO_HOST);
}

TsStatus ts_link_finish(TsLink *link, TsStatus status)
{
    TsWorker *worker = link->worker;
    TsError first_error = worker->error;
    if (status != TS_OK)
        link->arriving.data = NULL;
    TsStatus finished = drain(link);
    if (status == TS_FAILED)
        worker->error = first_error;
    ts_arena_rewind(worker->staging, 0);
    return status == TS_OK || finished == TS_FAILED ? finished : status;
}
