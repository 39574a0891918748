/* GIMP takes a JPEG XL's first frame, reads a lossy one as floats in sRGB, and calls any primaries
 * sRGB's if the curve is that or linear. */
#include <jxl/decode.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(JxlDecoderCreate) F(JxlDecoderDestroy) F(JxlDecoderSubscribeEvents) F(JxlDecoderSetInput) \
    F(JxlDecoderProcessInput) F(JxlDecoderGetBasicInfo) F(JxlDecoderGetExtraChannelInfo) \
    F(JxlDecoderGetColorAsEncodedProfile) F(JxlDecoderGetICCProfileSize) \
    F(JxlDecoderGetColorAsICCProfile)
/* clang-format on */
TS_LIBRARY(libjxl, FUNCTIONS, "libjxl.so.0.11", "libjxl.so.0.12", "libjxl.so.0.10", "libjxl.dll")

static const JxlColorProfileTarget original = JXL_COLOR_PROFILE_TARGET_ORIGINAL;

static GBytes *profile_of(const JxlDecoder *decoder)
{
    size_t size = 0;
    libjxl.JxlDecoderGetICCProfileSize(decoder, original, &size);
    uint8_t *profile = g_malloc0(size);
    libjxl.JxlDecoderGetColorAsICCProfile(decoder, original, profile, size);
    return g_bytes_new_take(profile, size);
}

static void read_colours(const JxlDecoder *decoder, const JxlBasicInfo *info, TsContents *contents)
{
    JxlColorEncoding coding;
    bool is_named =
        libjxl.JxlDecoderGetColorAsEncodedProfile(decoder, original, &coding) == JXL_DEC_SUCCESS;
    contents->colour_coding = is_named ? ts_hdr_name(coding.transfer_function) : NULL;
    if (contents->colour_coding || info->num_color_channels == 1 ||
        (is_named && coding.primaries == JXL_PRIMARIES_SRGB))
        return;
    if (!info->uses_original_profile)
        ts_lose(contents->losses, "the colour profile (GIMP reads a lossy JPEG XL as sRGB)");
    else if (is_named)
        contents->faults.profile = profile_of(decoder);
}

static void read_extra_channels(const JxlDecoder *decoder, const JxlBasicInfo *info,
                                TsContents *contents)
{
    for (uint32_t index = 0; index < info->num_extra_channels; index++) {
        JxlExtraChannelInfo channel = {0};
        libjxl.JxlDecoderGetExtraChannelInfo(decoder, index, &channel);
        if (channel.type == JXL_CHANNEL_BLACK)
            ts_lose(contents->losses, TS_CMYK);
        else if (channel.type != JXL_CHANNEL_ALPHA)
            ts_lose(contents->losses, "extra channel %u", index + 1);
    }
}

static bool read_header(JxlDecoder *decoder, TsContents *contents, GError **error)
{
    JxlDecoderStatus status = libjxl.JxlDecoderProcessInput(decoder);
    bool was_jpeg = status == JXL_DEC_JPEG_RECONSTRUCTION;
    if (was_jpeg)
        status = libjxl.JxlDecoderProcessInput(decoder);
    JxlBasicInfo info;
    if (status != JXL_DEC_COLOR_ENCODING ||
        libjxl.JxlDecoderGetBasicInfo(decoder, &info) != JXL_DEC_SUCCESS)
        return true;
    contents->is_lossy = was_jpeg || !info.uses_original_profile;
    contents->bits = info.exponent_bits_per_sample ? 0 : (int)info.bits_per_sample;
    contents->faults.is_premultiplied = info.alpha_premultiplied;
    read_colours(decoder, &info, contents);
    read_extra_channels(decoder, &info, contents);
    return !info.have_animation || ts_refuse(error, TS_ANIMATION);
}

bool ts_probe_jxl(const TsProbed *file, TsContents *contents, GError **error)
{
    if (!open_libjxl(contents->losses))
        return true;
    JxlDecoder *decoder = libjxl.JxlDecoderCreate(NULL);
    libjxl.JxlDecoderSubscribeEvents(decoder, JXL_DEC_COLOR_ENCODING | JXL_DEC_JPEG_RECONSTRUCTION |
                                                  JXL_DEC_FULL_IMAGE);
    libjxl.JxlDecoderSetInput(decoder, file->data, file->size);
    bool acceptable = read_header(decoder, contents, error);
    libjxl.JxlDecoderDestroy(decoder);
    return acceptable;
}
