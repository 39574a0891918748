/* libvips's way to do the rows that it has an operation for. */
#include <string.h>
#include <vips/vips.h>

#include "bench/cpu.h"

/* Integer precision has a vector path, but only for bytes. */
static VipsPrecision precision_for(const VipsImage *image)
{
    return image->BandFmt == VIPS_FORMAT_UCHAR ? VIPS_PRECISION_INTEGER : VIPS_PRECISION_FLOAT;
}

/* Takes over the mask. */
static VipsImage *convolved(VipsImage *in, VipsImage *mask, double scale, double offset)
{
    VipsImage *out = NULL;
    vips_image_set_double(mask, "scale", scale);
    vips_image_set_double(mask, "offset", offset);
    vips_conv(in, &out, mask, "precision", precision_for(in), NULL);
    g_object_unref(mask);
    return out;
}

static VipsImage *smooth5_x(VipsImage *in)
{
    static const double smooth[] = {1, 6, 12, 6, 1}, difference[] = {-1, -3, 0, 3, 1};
    double weights[5 * 5];
    for (int cell = 0; cell < 5 * 5; cell++)
        weights[cell] = smooth[cell / 5] * difference[cell % 5];
    return convolved(in, vips_image_new_matrix_from_array(5, 5, weights, 5 * 5), 2 * 104,
                     in->BandFmt == VIPS_FORMAT_UCHAR    ? 128
                     : in->BandFmt == VIPS_FORMAT_USHORT ? 32768
                                                         : 0.5);
}

static VipsImage *filtered(const Work *work, VipsImage *in)
{
    static const double binomial[] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
    const double amplitude_at_three_sigma = 0.011;
    const TsSettings *settings = work->settings;
    const char *name = settings->filter->name;
    VipsImage *out = NULL;
    if (strcmp(name, "binomial") == 0)
        return convolved(in, vips_image_new_matrix_from_array(3, 3, binomial, 3 * 3), 16, 0);
    if (strcmp(name, "gradient") == 0 && ts_get_int(settings, "component") == TS_GRADIENT_X)
        return smooth5_x(in);
    if (strcmp(name, "gaussian") == 0 &&
        ts_get_real(settings, "sigma-x") <= (in->BandFmt == VIPS_FORMAT_UCHAR ? 50 : 4))
        vips_gaussblur(in, &out, ts_get_real(settings, "sigma-x"), "min_ampl",
                       amplitude_at_three_sigma, "precision", precision_for(in), NULL);
    return out;
}

static VipsImage *wrap(const TsView *view)
{
    static const VipsBandFormat formats[] = {
        [TS_U8] = VIPS_FORMAT_UCHAR, [TS_U16] = VIPS_FORMAT_USHORT, [TS_F32] = VIPS_FORMAT_FLOAT};
    return vips_image_new_from_memory(view->data, view->stride * view->rect.height,
                                      view->rect.width, view->rect.height, view->format.channels,
                                      formats[view->format.sample]);
}

static bool run(const Work *work)
{
    if (VIPS_INIT("bench-cpu"))
        return false;
    vips_cache_set_max(0);
    vips_concurrency_set(work->threads);
    g_autoptr(VipsImage) source = wrap(&work->source);
    g_autoptr(VipsImage) result = wrap(&work->result);
    g_autoptr(VipsImage) pipeline = filtered(work, source);
    g_autoptr(VipsImage) cast = NULL;
    return pipeline && !vips_cast(pipeline, &cast, source->BandFmt, NULL) &&
           !vips_image_write(cast, result);
}

const Runner vips_runner = {"libvips", run};
