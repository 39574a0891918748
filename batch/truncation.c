#include "batch/truncation.h"

#include <string.h>

#define BYTES(text) {text, sizeof(text) - 1}

typedef struct {
    const char *data;
    size_t size;
} Bytes;

static const struct {
    Bytes first, last;
} frames[] = {
    {BYTES("\x89PNG"), BYTES("IEND\xae\x42\x60\x82")},
    {BYTES("\xff\xd8"), BYTES("\xff\xd9")},
};

bool ts_file_is_truncated(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    for (size_t index = 0; index < G_N_ELEMENTS(frames); index++) {
        Bytes first = frames[index].first, last = frames[index].last;
        if (size < last.size)
            continue;
        const char *data = g_mapped_file_get_contents(file);
        if (memcmp(data, first.data, first.size) == 0)
            return memcmp(data + size - last.size, last.data, last.size) != 0;
    }
    return false;
}
