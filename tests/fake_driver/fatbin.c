#include "tests/fake_driver/fatbin.h"

#include <stdint.h>

typedef struct {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t bytes;
} Header;

typedef struct {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t bytes;
    uint32_t unread[3], architecture, name[2];
    uint64_t flags;
} Entry;

enum { MACHINE_CODE = 2, PACKED_WITH_ZSTD = 0x8000, FIRST_WITH_ZSTD = 12040 };

bool fatbin_has_code(const void *fatbin, int architecture, int driver_version)
{
    const Header *header = fatbin;
    const char *next = (const char *)fatbin + header->header_bytes, *end = next + header->bytes;
    while (next < end) {
        const Entry *entry = (const Entry *)next;
        int own = (int)entry->architecture;
        if (entry->kind == MACHINE_CODE && own / 10 == architecture / 10 && own <= architecture)
            return !(entry->flags & PACKED_WITH_ZSTD) || driver_version >= FIRST_WITH_ZSTD;
        next += entry->header_bytes + entry->bytes;
    }
    return false;
}
