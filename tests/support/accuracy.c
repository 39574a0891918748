#include "tests/support/accuracy.h"

#include <float.h>

static const double least_edge_share = 0.98;

/* The values that round, or are clipped, to one sample. */
typedef struct {
    double low, high;
} Span;

/* One sample of a result. */
typedef struct {
    const Expectation *expectation;
    const TsView *result;
    int x, y, channel;
} Place;

static bool is_colour(Place at)
{
    return at.channel < ts_colour_channels(at.result->format.channels);
}

static double value_in(const Picture *picture, Place at)
{
    return picture_at(picture, at.x, at.y)[at.channel];
}

static double stored_at(Place at)
{
    return view_get(at.result, at.x, at.y, at.channel);
}

static double to_working(Place at, double stored)
{
    const TsSettings *settings = &at.expectation->test->settings;
    return is_colour(at) ? reference_to_working(settings, at.result->format.curve, stored) : stored;
}

static Span working_span(Place at, bool clips)
{
    double stored = stored_at(at), top = sample_top(at.result->format.sample);
    double half = top ? 0.5 / top : fabs(stored) * FLT_EPSILON;
    half *= at.expectation->second_hand ? 2 : 1;
    return (Span){top && clips && stored == 0 ? -INFINITY : to_working(at, stored - half),
                  top && clips && stored == 1 ? INFINITY : to_working(at, stored + half)};
}

static double distance(Span span, double value)
{
    if (isnan(span.low) || isnan(span.high) || isnan(value))
        return INFINITY;
    return fmax(fmax(span.low - value, value - span.high), 0);
}

static double wanted_alpha(Place at)
{
    const Picture *wanted = &at.expectation->wanted;
    return pixel_alpha(picture_at(wanted, at.x, at.y), wanted->channels);
}

/* What a sample's error is multiplied by. */
static double visibility(Place at)
{
    int channels = at.result->format.channels;
    if (!ts_has_alpha(channels) || !is_colour(at))
        return 1;
    return fmin(view_get(at.result, at.x, at.y, channels - 1), wanted_alpha(at));
}

static bool must_be_exact(Place at)
{
    const Case *test = at.expectation->test;
    return case_is_of(test, "median") ||
           (case_is_of(test, "binomial") && !at.expectation->second_hand &&
            sample_top(at.result->format.sample) > 0 &&
            ts_get_light(&test->settings) == TS_LIGHT_STORED && wanted_alpha(at) == 1);
}

static bool is_exact(Place at)
{
    double wanted = value_in(&at.expectation->wanted, at);
    double top = sample_top(at.result->format.sample);
    /* The nudge keeps a half a half, and is finer than any binomial weight. */
    return stored_at(at) == (top ? floor(wanted * top + 0.5 + 5e-5) / top : wanted);
}

static double direction_error(Place at)
{
    double wanted = value_in(&at.expectation->wanted, at), error = INFINITY;
    for (int turn = -1; turn <= 1; turn++)
        error = fmin(error, distance(working_span(at, false), wanted + turn));
    bool in_range = stored_at(at) >= 0 && stored_at(at) <= 1;
    return in_range ? error * value_in(&at.expectation->magnitude, at) : INFINITY;
}

/* Beyond rounding. */
static double error_at(Place at)
{
    const Expectation *expectation = at.expectation;
    if (visibility(at) == 0)
        return 0;
    if (must_be_exact(at))
        return is_exact(at) ? 0 : INFINITY;
    if (expectation->magnitude.values && is_colour(at))
        return direction_error(at) * visibility(at);
    Span span = working_span(at, true);
    double error = distance(span, value_in(&expectation->wanted, at));
    for (int side = 0; side < 2 && expectation->either[side].values; side++)
        error = fmin(error, distance(span, value_in(&expectation->either[side], at)));
    return error * visibility(at);
}

static bool is_edge(Place at, bool in_result)
{
    return ts_rect_contains(at.result->rect, (TsRect){at.x, at.y, 1, 1}) &&
           (in_result ? stored_at(at) : value_in(&at.expectation->wanted, at)) > 0.5;
}

static bool has_edge_near(Place at, bool in_result)
{
    for (int around = 0; around < 9; around++) {
        Place near = at;
        near.x += around % 3 - 1;
        near.y += around / 3 - 1;
        if (is_edge(near, in_result))
            return true;
    }
    return false;
}

/* What is judged over the whole result rather than sample by sample. */
typedef struct {
    double squares, samples;
    int edges[2], matched[2]; /* of the reference, and of the result */
} Tally;

/* Returns how far the sample is from black or white. */
static double tally_edge(Tally *tally, Place at)
{
    if (visibility(at) == 0)
        return 0;
    TsLayer layer = at.expectation->test->layer;
    TsRect around = ts_rect_intersect((TsRect){at.x - 1, at.y - 1, 3, 3},
                                      (TsRect){0, 0, layer.width, layer.height});
    /* Where the region cuts the layer, a match may lie out of sight. */
    for (int own = 0; own < 2 && ts_rect_contains(at.result->rect, around); own++)
        if (is_edge(at, own)) {
            tally->edges[own]++;
            tally->matched[own] += has_edge_near(at, !own);
        }
    return distance(working_span(at, true), is_edge(at, true));
}

static bool check_sample(Tally *tally, Place at, TsError *error)
{
    const Case *test = at.expectation->test;
    bool by_edges = is_colour(at) && case_is_of(test, "canny");
    bool by_psnr = is_colour(at) && at.expectation->least_psnr > 0;
    double off = by_edges ? tally_edge(tally, at) : error_at(at);
    if (by_psnr) {
        tally->squares += off * off;
        tally->samples++;
    }
    if (by_psnr || off <= at.expectation->tolerance)
        return true;
    return ts_fail(error,
                   "pixel %d,%d channel %d is %.10g (stored %.10g), not %.10g: off by %.3g at "
                   "alpha %.4g, where %.3g is allowed",
                   at.x, at.y, at.channel, to_working(at, stored_at(at)), stored_at(at),
                   value_in(&at.expectation->wanted, at), off, wanted_alpha(at),
                   must_be_exact(at) ? 0 : at.expectation->tolerance);
}

static bool check_tally(const Tally *tally, double least_psnr, TsError *error)
{
    if (!(tally->squares <= tally->samples * pow(10, -least_psnr / 10)))
        return ts_fail(error, "the PSNR is %.1f dB", -10 * log10(tally->squares / tally->samples));
    for (int own = 0; own < 2; own++)
        if (tally->matched[own] < least_edge_share * tally->edges[own])
            return ts_fail(error, "only %d of the %s's %d edge samples have a match",
                           tally->matched[own], own ? "result" : "reference", tally->edges[own]);
    return true;
}

bool expectation_is_met(const Expectation *expectation, const TsView *result, TsError *error)
{
    TsRect rect = result->rect;
    if (result->format.channels != expectation->wanted.channels)
        return ts_fail(error, "the result has %d channels", result->format.channels);
    Tally tally = {0};
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            if (expectation->known && !expectation->known[y * rect.width + x])
                continue;
            for (int c = 0; c < result->format.channels; c++)
                if (!check_sample(&tally, (Place){expectation, result, rect.x + x, rect.y + y, c},
                                  error))
                    return false;
        }
    return check_tally(&tally, expectation->least_psnr, error);
}
