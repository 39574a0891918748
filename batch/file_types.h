/* The kinds of file that a batch picks from folders and can be asked to write. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *extension;
    const char *exporter; /* a procedure with options worth setting; NULL leaves it to GIMP */
    bool is_document;     /* its layers make one picture, and are not frames or pages */
} TsFileType;

/* Ends with an empty one. */
extern const TsFileType ts_file_types[];

/* In either case; NULL if there is none. */
const TsFileType *ts_file_type_find(const char *extension);

/* What follows the name's last dot, or the empty end of the path. */
const char *ts_path_extension(const char *path);

bool ts_path_is_xcf(const char *path);
