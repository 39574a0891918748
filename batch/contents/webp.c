/* GIMP gives every WebP alpha, and does not tell whether it was lossless. */
#include <webp/decode.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

#define FUNCTIONS(F) F(WebPGetFeaturesInternal)
TS_LIBRARY(libwebp, FUNCTIONS, "libwebp.so.7", "libwebp-7.dll")

bool ts_probe_webp(const TsProbed *file, TsContents *contents, GError **error)
{
    enum { LOSSLESS = 2, RIFF_SIZE = 4, RIFF_HEADER = 8 };
    if (ts_little_endian(file, RIFF_SIZE) > file->size - RIFF_HEADER)
        return ts_refuse(error, TS_CUT_SHORT);
    WebPBitstreamFeatures features;
    if (!open_libwebp(contents->losses) ||
        libwebp.WebPGetFeaturesInternal(file->data, file->size, &features,
                                        WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK)
        return true;
    contents->is_lossy = features.format != LOSSLESS;
    contents->faults.has_false_alpha = !features.has_alpha;
    return !features.has_animation || ts_refuse(error, TS_ANIMATION);
}
