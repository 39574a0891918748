#include "tests/support/accuracy.h"

#include <float.h>
#include <string.h>

#include "tests/reference/canny.h"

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
    if (expectation->weights.values && is_colour(at))
        error *= value_in(&expectation->weights, at);
    return error * visibility(at);
}

static bool is_white(Place at)
{
    return stored_at(at) > 0.5;
}

static double edge_error(Place at)
{
    return visibility(at) == 0 ? 0 : distance(working_span(at, true), is_white(at));
}

static bool is_known(Place at)
{
    TsRect rect = at.result->rect;
    const bool *known = at.expectation->known;
    return !known || known[(at.y - rect.y) * rect.width + at.x - rect.x];
}

/* Steps through the known pixels, row by row. */
static bool next_pixel(Place *at)
{
    TsRect rect = at->result->rect;
    do {
        if (++at->x == rect.x + rect.width) {
            at->x = rect.x;
            at->y++;
        }
    } while (at->y < rect.y + rect.height && !is_known(*at));
    return at->y < rect.y + rect.height;
}

static Place before_first_pixel(const Expectation *expectation, const TsView *result)
{
    return (Place){expectation, result, result->rect.x - 1, result->rect.y};
}

/* Sure peaks that lead to a white pixel must be white too, and a white pixel needs a path of
 * possible peaks that crosses no black one. So one close call excuses only itself. */
static bool edges_follow_from(bool white, Place start, TsError *error)
{
    const Expectation *expectation = start.expectation;
    const Picture *given = white ? &expectation->sure_peaks : &expectation->possible_peaks;
    Picture peaks = picture_new(given->rect, 1);
    memcpy(peaks.values, given->values, (size_t)ts_rect_area(peaks.rect) * sizeof(double));
    for (Place at = start; next_pixel(&at);)
        if (visibility(at) != 0 && is_white(at) == white)
            *picture_at(&peaks, at.x, at.y) = white ? DBL_MAX : -1;
    canny_follow(&expectation->test->settings, &peaks);

    bool right = true;
    for (Place at = start; right && next_pixel(&at);) {
        bool as_before =
            expectation->second_hand && is_white(at) == (value_in(&expectation->wanted, at) > 0.5);
        bool is_edge = isinf(*picture_at(&peaks, at.x, at.y));
        if (visibility(at) != 0 && !as_before && is_white(at) != white && is_edge == white)
            right =
                ts_fail(error, "pixel %d,%d %s be an edge", at.x, at.y, white ? "must" : "cannot");
    }
    picture_free(&peaks);
    return right;
}

static bool edges_are_right(Place start, TsError *error)
{
    for (; start.channel < ts_colour_channels(start.result->format.channels); start.channel++)
        if (!edges_follow_from(true, start, error) || !edges_follow_from(false, start, error))
            return false;
    return true;
}

/* What is judged over the whole result rather than sample by sample. */
typedef struct {
    double squares, samples;
} Tally;

static bool check_sample(Tally *tally, Place at, TsError *error)
{
    const Expectation *expectation = at.expectation;
    bool by_edges = is_colour(at) && expectation->sure_peaks.values;
    double off = by_edges ? edge_error(at) : error_at(at);
    double allowed = is_colour(at) ? expectation->tolerance : expectation->alpha_tolerance;
    if (is_colour(at) && expectation->most_rms > 0) {
        tally->squares += off * off;
        tally->samples++;
        return true;
    }
    return off <= allowed ||
           ts_fail(error,
                   "pixel %d,%d channel %d is %.10g (stored %.10g), not %.10g: off by %.3g at "
                   "alpha %.4g, where %.3g is allowed",
                   at.x, at.y, at.channel, to_working(at, stored_at(at)), stored_at(at),
                   value_in(&expectation->wanted, at), off, wanted_alpha(at),
                   must_be_exact(at) ? 0 : allowed);
}

bool expectation_is_met(const Expectation *expectation, const TsView *result, TsError *error)
{
    if (result->format.channels != expectation->wanted.channels)
        return ts_fail(error, "the result has %d channels", result->format.channels);
    Place start = before_first_pixel(expectation, result);
    Tally tally = {0};
    for (Place at = start; next_pixel(&at);)
        for (at.channel = 0; at.channel < result->format.channels; at.channel++)
            if (!check_sample(&tally, at, error))
                return false;
    double rms = sqrt(tally.squares / fmax(tally.samples, 1));
    if (!(rms <= expectation->most_rms))
        return ts_fail(error, "the errors' root mean square is %.3g, where %.3g is allowed", rms,
                       expectation->most_rms);
    return !expectation->sure_peaks.values || edges_are_right(start, error);
}
