/* GIMP reads a TIFF's plain layouts itself, and the others through libtiff's 8-bit RGBA. */
#include <tiffio.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(TIFFSetErrorHandler) F(TIFFSetWarningHandler) F(TIFFOpen) F(TIFFClose) F(TIFFGetField) \
    F(TIFFGetFieldDefaulted) F(TIFFReadDirectory) F(TIFFIsCODECConfigured) F(TIFFNumberOfStrips) \
    F(TIFFNumberOfTiles) F(TIFFGetStrileOffset) F(TIFFGetStrileByteCount) F(TIFFScanlineSize64) \
    F(TIFFReadEncodedStrip) F(TIFFReadEncodedTile) F(TIFFStripSize) F(TIFFTileSize)
/* clang-format on */
TS_LIBRARY(libtiff, FUNCTIONS, "libtiff.so.6", "libtiff.so.5", "libtiff-6.dll")

typedef struct {
    uint32_t width, height, tile_width;
    uint16_t bits, samples, format, photometric, compression, planar, orientation, inks;
    int colours;
    uint16_t alpha; /* EXTRASAMPLE_UNSPECIFIED if it has none */
} Layout;

static int colours_of(int photometric)
{
    return photometric == PHOTOMETRIC_SEPARATED                                 ? 4
           : photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR ? 3
                                                                                : 1;
}

static Layout layout_of(TIFF *tiff)
{
    Layout layout = {.photometric = PHOTOMETRIC_MINISBLACK};
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout.height);
    libtiff.TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout.tile_width);
    libtiff.TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    libtiff.TIFFGetField(tiff, TIFFTAG_ORIENTATION, &layout.orientation);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.samples);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &layout.compression);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &layout.planar);
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_INKSET, &layout.inks);
    uint16_t count = 0, *extras = NULL;
    if (libtiff.TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) && count)
        layout.alpha = *extras;
    layout.colours = colours_of(layout.photometric);
    return layout;
}

static const char *misread_colours(const Layout *layout)
{
    switch (layout->photometric) {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_RGB:
        return NULL;
    case PHOTOMETRIC_MINISWHITE:
        return layout->format == SAMPLEFORMAT_IEEEFP || layout->samples > 1
                   ? "a white-is-zero TIFF with floats or alpha"
                   : NULL;
    case PHOTOMETRIC_PALETTE:
        return layout->bits > 8 ? "a TIFF with so large a palette" : NULL;
    case PHOTOMETRIC_YCBCR:
        return layout->bits != 8 || layout->samples > 3 ? "a YCbCr TIFF that is deep or has alpha"
                                                        : NULL;
    case PHOTOMETRIC_SEPARATED:
        return layout->inks != INKSET_CMYK || layout->samples < 4 ? "a TIFF with inks but CMYK"
                                                                  : NULL;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
        return "a Lab TIFF";
    default:
        return "this TIFF's kind of colour";
    }
}

static const char *misread_samples(const Layout *layout)
{
    int bits = layout->bits;
    if (layout->format == SAMPLEFORMAT_INT)
        return "a TIFF of signed numbers";
    if (layout->format > SAMPLEFORMAT_VOID)
        return "a TIFF of complex numbers";
    bool is_float = layout->format == SAMPLEFORMAT_IEEEFP;
    if ((bits & (bits - 1)) || bits > (is_float ? 64 : 32) || (bits < 8 && layout->samples > 1))
        return "a TIFF with this number of bits";
    if (layout->samples > layout->colours + (layout->alpha != EXTRASAMPLE_UNSPECIFIED))
        return "a TIFF with extra bands that are not alpha";
    /* In these, the loader takes the rows of the last column of tiles to be shorter. */
    bool is_planar = layout->planar == PLANARCONFIG_SEPARATE && layout->samples > 1;
    bool is_reversed = bits == 8 && layout->photometric == PHOTOMETRIC_MINISWHITE;
    if (layout->tile_width && layout->width % layout->tile_width &&
        (bits < 8 || is_planar || is_reversed))
        return "a tiled TIFF that is planar, white-is-zero or under 8 bits";
    return NULL;
}

static uint32_t count_pieces(TIFF *tiff, const Layout *layout)
{
    return (layout->tile_width ? libtiff.TIFFNumberOfTiles : libtiff.TIFFNumberOfStrips)(tiff);
}

static bool is_damaged(TIFF *tiff, const Layout *layout)
{
    bool is_tiled = layout->tile_width;
    tmsize_t size = (is_tiled ? libtiff.TIFFTileSize : libtiff.TIFFStripSize)(tiff);
    void *piece = g_try_malloc(size);
    tmsize_t decoded = 0;
    for (uint32_t index = 0; piece && decoded >= 0 && index < count_pieces(tiff, layout); index++)
        decoded = is_tiled ? libtiff.TIFFReadEncodedTile(tiff, index, piece, size)
                           : libtiff.TIFFReadEncodedStrip(tiff, index, piece, size);
    g_free(piece);
    return decoded < 0;
}

static bool is_cut_short(TIFF *tiff, const Layout *layout, uint64_t size)
{
    uint32_t count = count_pieces(tiff, layout);
    uint64_t total = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint64_t bytes = libtiff.TIFFGetStrileByteCount(tiff, index);
        if (!bytes || libtiff.TIFFGetStrileOffset(tiff, index) + bytes > size)
            return true;
        total += bytes;
    }
    /* libtiff shortens a lone strip to fit the file. */
    return layout->compression == COMPRESSION_NONE &&
           total < libtiff.TIFFScanlineSize64(tiff) * layout->height;
}

static bool is_reduced(TIFF *tiff, uint32_t *kind)
{
    *kind = 0;
    libtiff.TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, kind);
    return *kind & FILETYPE_REDUCEDIMAGE;
}

/* A volume has them in one directory, and so has ImageJ's stack if it is large. */
static int count_slices(TIFF *tiff)
{
    uint32_t depth = 1;
    const char *description = "";
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGEDEPTH, &depth);
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &description);
    const char *images =
        g_str_has_prefix(description, "ImageJ=") ? strstr(description, "\nimages=") : NULL;
    return (int)MIN(images ? g_ascii_strtoull(strchr(images, '=') + 1, NULL, 10) : depth, G_MAXINT);
}

static int count_pages(TIFF *tiff, TsContents *contents)
{
    int pages = 1, slices = count_slices(tiff);
    for (uint32_t kind; libtiff.TIFFReadDirectory(tiff);) {
        contents->faults.has_false_layers = true;
        if (is_reduced(tiff, &kind))
            continue;
        if (kind & FILETYPE_MASK)
            ts_lose(contents->losses, "the transparency mask");
        else
            pages++;
    }
    return MAX(pages, slices);
}

/* libtiff's RGBA flips for the orientation. The loader tries to as well, and fails. */
static void note_faults(const Layout *layout, TsFaults *faults)
{
    bool as_rgba =
        layout->photometric == PHOTOMETRIC_YCBCR || layout->compression == COMPRESSION_OJPEG;
    int followed = as_rgba && layout->orientation ? (layout->orientation - 1) % 4 + 1 : 0;
    faults->flipped_across = followed == ORIENTATION_TOPRIGHT || followed == ORIENTATION_BOTRIGHT;
    faults->flipped_down = followed == ORIENTATION_BOTRIGHT || followed == ORIENTATION_BOTLEFT;
    faults->has_false_alpha = as_rgba;
    faults->has_false_colour = layout->photometric <= PHOTOMETRIC_MINISBLACK;
    faults->is_inverted = layout->photometric == PHOTOMETRIC_MINISWHITE && layout->bits > 8;
}

static const char *compression_like(int compression)
{
    return compression == COMPRESSION_NONE       ? "none"
           : compression == COMPRESSION_LZW      ? "lzw"
           : compression == COMPRESSION_PACKBITS ? "packbits"
                                                 : NULL;
}

static bool has_tag(TIFF *tiff, uint32_t tag)
{
    uint64_t first, second;
    return libtiff.TIFFGetField(tiff, tag, &first, &second);
}

static void note_contents(TIFF *tiff, const Layout *layout, TsContents *contents)
{
    static const uint32_t tags[] = {TIFFTAG_ARTIST,  TIFFTAG_COPYRIGHT, TIFFTAG_MAKE,
                                    TIFFTAG_EXIFIFD, TIFFTAG_XMLPACKET, TIFFTAG_RICHTIFFIPTC};
    for (size_t index = 0; index < G_N_ELEMENTS(tags); index++)
        contents->has_unread_tags |= has_tag(tiff, tags[index]);
    uint16_t unit = 0;
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    float dots = 1;
    bool has_dots = libtiff.TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &dots);
    contents->has_resolution = has_dots && unit != RESUNIT_NONE;
    contents->has_scale = unit == RESUNIT_NONE && dots != 1;
    contents->orientation = layout->orientation;
    contents->is_lossy = layout->compression == COMPRESSION_JPEG;
    contents->tiff_compression = compression_like(layout->compression);
    contents->has_associated_alpha = layout->alpha == EXTRASAMPLE_ASSOCALPHA;
    contents->is_document = has_tag(tiff, TIFFTAG_IMAGESOURCEDATA); /* Photoshop's layers */
    if (layout->photometric == PHOTOMETRIC_SEPARATED)
        ts_note_cmyk(contents);
}

static bool read_tiff(TIFF *tiff, const TsProbed *file, TsContents *contents, GError **error)
{
    Layout layout = layout_of(tiff);
    uint32_t kind;
    const char *misread = is_reduced(tiff, &kind)    ? "a TIFF that starts with a reduced copy"
                          : misread_colours(&layout) ? misread_colours(&layout)
                                                     : misread_samples(&layout);
    if (misread)
        return ts_refuse(error, TS_MISREAD, misread);
    if (!libtiff.TIFFIsCODECConfigured(layout.compression))
        return ts_refuse(error, "GIMP lacks TIFF's compression %d", layout.compression);
    if (is_cut_short(tiff, &layout, file->size))
        return ts_refuse(error, TS_CUT_SHORT);
    if (file->is_strict && is_damaged(tiff, &layout))
        return ts_refuse(error, "it is damaged: its pixels cannot be decoded");
    note_contents(tiff, &layout, contents);
    note_faults(&layout, &contents->faults);
    int pages = count_pages(tiff, contents);
    return pages == 1 || ts_refuse(error, TS_PAGES, pages);
}

bool ts_probe_tiff(const TsProbed *file, TsContents *contents, GError **error)
{
    if (!open_libtiff(contents->losses))
        return true;
    libtiff.TIFFSetErrorHandler(NULL);
    libtiff.TIFFSetWarningHandler(NULL);
    TIFF *tiff = libtiff.TIFFOpen(file->path, "rc"); /* c: the strips as they are in the file */
    if (!tiff)
        return true;
    bool acceptable = read_tiff(tiff, file, contents, error);
    libtiff.TIFFClose(tiff);
    return acceptable;
}
