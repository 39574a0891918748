/* A file's picture on its way through GIMP. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/contents/contents.h"
#include "batch/contents/losses.h"

typedef struct {
    bool is_strict; /* set before it is loaded: see ts_contents_read */
    char *path;     /* absolute */
    TsContents contents;
    GimpImage *image;
    GimpLayer *layer;   /* the one that shows it */
    bool has_layers;    /* it was merged from several */
    bool is_data;       /* its numbers are not colours */
    bool is_recoloured; /* what the file said of its colours no longer holds */
} TsFilePicture;

/* Deletes the image too. */
void ts_file_picture_clear(TsFilePicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsFilePicture, ts_file_picture_clear)

void ts_file_picture_remove_other_layers(const TsFilePicture *picture);

/* Turns the pixels as a viewer would for this value of Exif's orientation. */
void ts_file_picture_turn(const TsFilePicture *picture, int orientation);

bool ts_file_picture_set_precision(const TsFilePicture *picture, GimpPrecision precision);

typedef struct {
    int bits;
    bool is_float, is_linear;
} TsDepth;

/* Of the image, with the file's bits where GIMP has more. */
TsDepth ts_file_picture_depth(const TsFilePicture *picture);

/* 0 for GIMP 3.0, and 2 for 3.2. */
int ts_gimp_minor(void);

/* A refusal that ends with GIMP's last error. */
bool ts_refuse_for_gimp(const char *what, GError **error);
