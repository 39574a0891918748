/* A picture's tags, comment, texts and resolution, on their way from one file to another. They go
 * round GIMP where Exiv2 can read or write the file, since GIMP drops some and overwrites others.
 */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

typedef struct {
    GimpMetadata *tags;
    char *comment;
    int orientation; /* 1 to 8 */
    bool has_resolution;
    bool is_needed; /* the tags have something to say */
} TsMetadata;

bool ts_metadata_read(const TsFilePicture *picture, TsMetadata *metadata, GError **error);
void ts_metadata_clear(TsMetadata *metadata);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsMetadata, ts_metadata_clear)

/* Brings it up to date with the picture, moves each part to where the output has room, lists the
 * rest as lost, and gives the image those parts that GIMP's exporter is to write. */
void ts_metadata_fit(TsMetadata *metadata, const TsFilePicture *picture,
                     const TsOutputFile *output);

/* Adds the other parts to the exported file. */
bool ts_metadata_write(const TsMetadata *metadata, const TsFilePicture *picture,
                       const TsOutputFile *output, GError **error);
