/* What becomes of each Exif, XMP or IPTC tag. */
#pragma once

typedef enum {
    TS_TAG_STALE,   /* it describes the old pixels or their storage, and goes */
    TS_TAG_COLOUR,  /* stale if the colours were converted; else like the next */
    TS_TAG_DERIVED, /* goes along with other tags, but is not worth writing by itself */
    TS_TAG_ROUTINE, /* a program's stamp: kept where it can be, and not missed elsewhere */
    TS_TAG_CONTENT,
} TsTagKind;

TsTagKind ts_tag_kind(const char *name);
