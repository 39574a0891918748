#include "batch/truncation.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(FILE *file, const char *signature)
{
    if (fseeko(file, 0, SEEK_SET) != 0)
        return false;
    while (*signature && getc(file) == (unsigned char)*signature)
        signature++;
    return !*signature;
}

/* A chunk is its length, its type, its data and a checksum of four bytes. */
static bool png_ends(FILE *file)
{
    for (uint8_t head[8]; fread(head, sizeof head, 1, file) == 1;) {
        if (memcmp(head + 4, "IEND", 4) == 0)
            return fread(head, 4, 1, file) == 1;
        off_t length = (off_t)head[0] << 24 | head[1] << 16 | head[2] << 8 | head[3];
        if (fseeko(file, length + 4, SEEK_CUR) != 0)
            break;
    }
    return false;
}

/* Segments are stepped over, since one may hold a thumbnail with an end mark of its own. */
static bool jpeg_ends(FILE *file)
{
    enum { MARK = 0xff, FIRST_SEGMENT = 0xc0, FIRST_RESTART = 0xd0, END = 0xd9 };
    for (int previous = 0, byte; (byte = getc_unlocked(file)) != EOF; previous = byte) {
        if (previous != MARK || byte == MARK)
            continue;
        if (byte == END)
            return true;
        uint8_t length[2];
        bool has_length = byte >= FIRST_SEGMENT && (byte < FIRST_RESTART || byte > END);
        if (has_length && (fread(length, sizeof length, 1, file) != 1 ||
                           fseeko(file, (length[0] << 8 | length[1]) - 2, SEEK_CUR) != 0))
            break;
    }
    return false;
}

bool ts_file_is_truncated(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool truncated = (starts_with(file, "\x89PNG\r\n\x1a\n") && !png_ends(file)) ||
                     (starts_with(file, "\xff\xd8") && !jpeg_ends(file));
    fclose(file);
    return truncated;
}
