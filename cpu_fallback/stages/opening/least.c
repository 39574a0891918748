/* Down the columns this is the method of van Herk, and of Gil and Werman, with chunks of rows that
 * are short enough to stay in the cache: once a chunk is complete, each of its rows becomes the
 * least from there to the chunk's end. */
#include "cpu_fallback/stages/opening/least.h"

#include "cpu_fallback/rows/lanes.h"

enum { LONGEST_CHUNK = 32 };

TS_SPECIALISED void least_as(TsSample sample, const uint8_t *const *rows, int count,
                             ptrdiff_t bytes, uint8_t *out)
{
    for (ptrdiff_t i = 0; i < bytes; i += TS_VECTOR_BYTES) {
        Lanes least = (Lanes)ts_load(rows[0] + i);
        for (int row = 1; row < count; row++)
            least = lanes_min(least, (Lanes)ts_load(rows[row] + i), sample);
        ts_store(out + i, (TsFloats)least);
    }
}

/* `out` may be the first row, and the others further along in it. */
TS_SPECIALISED void least_of(TsSample sample, const uint8_t *const *rows, int count,
                             ptrdiff_t bytes, uint8_t *out)
{
    if (sample == TS_U8)
        least_as(TS_U8, rows, count, bytes, out);
    else if (sample == TS_U16)
        least_as(TS_U16, rows, count, bytes, out);
    else
        least_as(TS_F32, rows, count, bytes, out);
}

void ts_least_across(uint8_t *row, TsFormat format, int width, int length, uint8_t *least)
{
    ptrdiff_t pixel = ts_pixel_bytes(format);
    for (int known = 1, next; known < length; known = next) {
        next = ts_min(TS_OPENING_PARTS * known, length);
        const uint8_t *parts[TS_OPENING_PARTS];
        for (int part = 0; part < TS_OPENING_PARTS; part++)
            parts[part] = row + ts_opening_part(part, known, next) * pixel;
        ptrdiff_t bytes = (width + length - next) * pixel;
        uint8_t *out = next == length ? least : row;
        if (next <= 2 * known)
            least_of(format.sample, (const uint8_t *[]){row, parts[TS_OPENING_PARTS - 1]}, 2, bytes,
                     out);
        else
            least_of(format.sample, parts, TS_OPENING_PARTS, bytes, out);
    }
}

bool ts_columns_begin(TsColumns *columns, TsWorker *worker, TsFormat format, int width, int length)
{
    int bytes = width * ts_pixel_bytes(format), floats = ts_ceil_div(bytes, sizeof(float));
    *columns = (TsColumns){format.sample,
                           bytes,
                           (ptrdiff_t)(ts_row_pitch(floats) * sizeof(float)),
                           length,
                           .ring = (uint8_t *)ts_take_rows(worker, floats, length),
                           .rest = (uint8_t *)ts_take_rows(worker, floats, 1)};
    return columns->ring && columns->rest;
}

static uint8_t *row_at(const TsColumns *columns, int index)
{
    return columns->ring + index % columns->length * columns->pitch;
}

uint8_t *ts_columns_next_row(const TsColumns *columns)
{
    return row_at(columns, columns->arrived);
}

static void lesser(const TsColumns *columns, const uint8_t *a, const uint8_t *b, uint8_t *out)
{
    least_of(columns->sample, (const uint8_t *[]){a, b}, 2, columns->bytes, out);
}

/* Of the rows from `first`, where a chunk starts. A complete chunk's first row stands for it. */
static void gather_rest(const TsColumns *columns, int first, int chunk)
{
    int end = columns->arrived;
    memcpy(columns->rest, row_at(columns, end - 1), (size_t)columns->bytes);
    for (int index = first; index < end - 1; index += index + chunk <= end ? chunk : 1)
        lesser(columns, columns->rest, row_at(columns, index), columns->rest);
}

bool ts_columns_slide(TsColumns *columns, uint8_t *least)
{
    int chunk = ts_min(columns->length, LONGEST_CHUNK);
    int last = columns->arrived++, first = columns->arrived - columns->length;
    if (columns->arrived % chunk == 0)
        for (int index = last - 1; index > last - chunk; index--)
            lesser(columns, row_at(columns, index), row_at(columns, index + 1),
                   row_at(columns, index));
    if (first < 0)
        return false;
    if (first % chunk == 0)
        gather_rest(columns, first + chunk, chunk);
    else
        lesser(columns, columns->rest, row_at(columns, last), columns->rest);
    lesser(columns, row_at(columns, first), columns->rest, least);
    return true;
}
