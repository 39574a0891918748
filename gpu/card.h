/* What a GPU says of itself. */
#pragma once

#include "core/backend.h"
#include "gpu/driver.h"

/* What every GPU gives a block. A kernel that takes more must have no static shared memory. */
enum { TS_PLAIN_SHARED_BYTES = 48 << 10 };

typedef struct {
    CUdevice handle;
    char name[128];
    int multiprocessors;
    size_t shared_bytes;      /* the most that a block may have */
    bool strong_tensor_cores; /* several times as fast at floats as the ordinary ones */
    TsSpeed speed;
} TsCard;

/* Of a card that has not been asked yet: a modest one, like a GTX 1060. */
extern const TsSpeed ts_modest_speed;

CUresult ts_card_read(TsCard *card);
