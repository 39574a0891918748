/* How a buffer's pixels become colours on the screen: as they are, stretched, or lit. */
#pragma once

#include "ui/range.h"

typedef struct {
    GeglBuffer *buffer;
    enum { TS_LOOK_PLAIN, TS_LOOK_STRETCHED, TS_LOOK_LIT } kind;
    TsRange range;  /* if stretched */
    float light[3]; /* if lit: towards the light, along the normal map's own axes */
} TsLook;

/* `area` is of the buffer once it is shrunk by `scale`. */
void ts_look_read(const TsLook *look, GeglRectangle area, double scale, const Babl *format,
                  void *pixels);

/* Shows `over` as far as the selection covers, and mixes in linear light, as GIMP will when the new
 * layer lies over its source. */
void ts_look_read_mixed(const TsLook *under, const TsLook *over, GeglBuffer *selection,
                        GeglRectangle area, double scale, const Babl *format, void *pixels);
