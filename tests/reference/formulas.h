/* What the reference's own files share. */
#pragma once

#include "tests/reference/reference.h"

Formula reference_binomial, reference_gaussian, reference_box, reference_guided;
Formula reference_median, reference_bilateral;
Formula reference_high_pass, reference_ridges;
Formula reference_lens, reference_motion, reference_depth_of_field;
Formula reference_gradient, reference_laplacian, reference_normal_map, reference_canny;
Formula reference_convolve, reference_sharpen;
Formula reference_clarity;

double median_window(const TsSettings *settings);
double high_pass_window(const TsSettings *settings);
double bilateral_window(const TsSettings *settings);
double lens_window(const TsSettings *settings);
double motion_window(const TsSettings *settings);
double depth_of_field_window(const TsSettings *settings);
double convolve_window(const TsSettings *settings);

/* Of each channel, without NaNs and hidden colours; NaN where that leaves nothing. */
Picture picture_percentile(const Picture *layer, TsBorder border, int radius, bool circle,
                           double percentile, TsRect region);

/* A black picture of `region` with the layer's alpha, if it has one. */
Picture picture_with_alpha_of(const Picture *layer, TsRect region, int colours);

/* Divides colour by alpha, in place. */
Picture picture_straightened(Picture picture);
