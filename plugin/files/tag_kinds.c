#include "plugin/files/tag_kinds.h"

#include <glib.h>

/* Patterns with spaces between them. The first kind that matches holds. */
static const char *const patterns[] = {
    [TS_TAG_STALE] =
        /* thumbnails and previews */
    "Exif.Thumbnail.* Exif.SubImage* Exif.SubThumb* Exif.Image?.* Exif.*Preview* "
    "Exif.*.Thumbnail* Exif.Mpf* Iptc.*.Preview* Xmp.xmp.Thumbnails* "
    /* what followed a JPEG's picture */
    "Xmp.hdrgm.* Xmp.HDRGainMap.* Xmp.apdi.* Xmp.Container.* Xmp.GContainer.* Xmp.GDepth.* "
    "Xmp.GImage.* Xmp.*Camera.MotionPhoto* Xmp.*Camera.MicroVideo* Xmp.xmpNote.HasExtendedXMP "
    /* a TIFF's storage; 0x935c is Photoshop's layers */
    "Exif.Image.*SubfileType Exif.Image.ImageWidth Exif.Image.ImageLength *.BitsPerSample "
    "Exif.Image.Compression Xmp.tiff.Compression *.PhotometricInterpretation *.SamplesPerPixel "
    "*.PlanarConfiguration *.YCbCrSubSampling Exif.Image.FillOrder Exif.Image.*Strip* "
    "Exif.Image.Tile* Exif.Image.*SampleValue Exif.Image.SampleFormat Exif.Image.Predictor "
    "Exif.Image.ExtraSamples Exif.Image.ColorMap Exif.Image.JPEG* Exif.Image.T?Options "
    "Exif.Image.*Ink* Exif.Image.DotRange Exif.Image.ReferenceBlackWhite Exif.Image.SubIFDs "
    "Exif.Image.PageNumber Exif.Image.InterColorProfile Exif.Image.XMLPacket "
    "Exif.Image.IPTCNAA Exif.Image.ImageResources Exif.Image.0x935c Exif.Image.ImageSourceData "
    "Exif.Photo.CompressedBitsPerPixel Xmp.*.NativeDigest Xmp.dc.?ormat",
    [TS_TAG_COLOUR] = "*.ColorSpace Exif.Iop.* Xmp.photoshop.ICCProfile Xmp.photoshop.ColorMode "
                      "Exif.Image.WhitePoint Exif.Image.PrimaryChromaticities Exif.Photo.Gamma",
    [TS_TAG_DERIVED] = "*.Orientation *.?Resolution *.ResolutionUnit *.Pixel?Dimension "
                       "Xmp.tiff.ImageWidth Xmp.tiff.ImageLength Exif.Image.YCbCr* Exif.*Tag "
                       "Exif.MakerNote.* Exif.Photo.*Version Exif.Photo.ComponentsConfiguration "
                       "Iptc.Envelope.CharacterSet Iptc.*Version",
    [TS_TAG_ROUTINE] = "*.Software Exif.Image.DateTime Exif.Photo.OffsetTime Exif.Image.PageName "
                       "Xmp.tiff.DateTime Xmp.GIMP.* Xmp.xmpMM.* Xmp.xmp.CreatorTool "
                       "Xmp.xmp.ModifyDate Xmp.xmp.MetadataDate",
};

static GRegex *compile(const char *list)
{
    g_autoptr(GString) text = g_string_new(list);
    g_string_replace(text, ".", "\\.", 0);
    g_string_replace(text, "?", ".", 0);
    g_string_replace(text, "*", ".*", 0);
    g_string_replace(text, " ", "$|", 0);
    return g_regex_new(g_string_append_c(text, '$')->str, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
}

TsTagKind ts_tag_kind(const char *name)
{
    static GRegex *matchers[G_N_ELEMENTS(patterns)];
    for (size_t kind = 0; kind < G_N_ELEMENTS(patterns); kind++) {
        if (!matchers[kind])
            matchers[kind] = compile(patterns[kind]);
        if (g_regex_match(matchers[kind], name, 0, NULL))
            return kind;
    }
    return TS_TAG_CONTENT;
}
