/* OpenCV's way to do each row. Where its function uses one thread, the picture is cut into a band
 * for each, which is faster than calling it plainly. */
#include <functional>
#include <map>
#include <opencv2/imgproc.hpp>
#include <string>
#ifdef HAS_XIMGPROC
#include <opencv2/ximgproc/edge_filter.hpp>
#endif

#include "bench/cpu.h"
#include "bench/whole_kernel.h"

namespace
{

const int border = cv::BORDER_REPLICATE;

struct Race {
    const TsSettings *settings;
    const TsStage *stage;
    cv::Mat source, result;

    double white() const
    {
        return source.depth() == CV_8U ? UINT8_MAX : source.depth() == CV_16U ? UINT16_MAX : 1;
    }

    void in_bands(const std::function<void(cv::Range)> &filter) const
    {
        int count = cv::getNumThreads();
        cv::parallel_for_({0, count}, [&](cv::Range bands) {
            filter({source.rows * bands.start / count, source.rows * bands.end / count});
        });
    }

    /* A band's neighbours are the rows around it. */
    void in_bands(const std::function<void(const cv::Mat &, cv::Mat)> &filter) const
    {
        in_bands([&](cv::Range rows) { filter(source.rowRange(rows), result.rowRange(rows)); });
    }

    /* For a function that must take a band, with its neighbours, for a whole picture. */
    void in_lone_bands(int reach,
                       const std::function<void(const cv::Mat &, cv::Mat &)> &filter) const
    {
        in_bands([&](cv::Range rows) {
            cv::Range wide(std::max(rows.start - reach, 0),
                           std::min(rows.end + reach, source.rows));
            thread_local cv::Mat band;
            filter(
                {wide.size(), source.cols, source.type(), source.row(wide.start).data, source.step},
                band);
            band.rowRange(rows - wide.start).copyTo(result.rowRange(rows));
        });
    }
};

cv::Mat wrap(const TsView &view)
{
    int depth = view.format.sample == TS_U8    ? CV_8U
                : view.format.sample == TS_U16 ? CV_16U
                                               : CV_32F;
    return {view.rect.height, view.rect.width, CV_MAKETYPE(depth, view.format.channels), view.data,
            static_cast<size_t>(view.stride)};
}

/* On integers GaussianBlur has a threaded fixed-point path, which it takes for whole pictures only.
 */
bool blur(const Race &race, int side, double sigma)
{
    auto filter = [&](const cv::Mat &in, cv::Mat out) {
        cv::GaussianBlur(in, out, {side, side}, sigma, sigma, border);
    };
    if (race.source.depth() == CV_8U || (race.source.depth() == CV_16U && side > 0))
        filter(race.source, race.result);
    else
        race.in_bands(filter);
    return true;
}

bool binomial(const Race &race)
{
    return blur(race, 2 * ts_get_int(race.settings, "radius") + 1, 0);
}

bool gaussian(const Race &race)
{
    double sigma = ts_get_real(race.settings, "sigma-x");
    return sigma <= 50 && blur(race, 2 * cvCeil(3 * sigma) + 1, sigma);
}

void sobel_magnitude(const cv::Mat &in, const cv::Mat &out)
{
    const int strip = 32; /* keeps the float planes in the cache */
    cv::Mat x, y;
    for (int top = 0; top < in.rows; top += strip) {
        cv::Range rows(top, std::min(top + strip, in.rows));
        cv::Sobel(in.rowRange(rows), x, CV_32F, 1, 0, 3, 1, 0, border);
        cv::Sobel(in.rowRange(rows), y, CV_32F, 0, 1, 3, 1, 0, border);
        cv::magnitude(x, y, x);
        x.convertTo(out.rowRange(rows), out.depth(), 0.25);
    }
}

bool gradient(const Race &race)
{
    if (race.stage->gradient.component == TS_GRADIENT_MAGNITUDE) {
        race.in_bands(sobel_magnitude);
        return true;
    }
    cv::Matx<float, 5, 1> difference(-1, -3, 0, 3, 1), smooth(1, 6, 12, 6, 1);
    race.in_bands([&](const cv::Mat &in, cv::Mat out) {
        cv::sepFilter2D(in, out, -1, difference, smooth / 208.f, {-1, -1}, race.white() / 2,
                        border);
    });
    return true;
}

bool box(const Race &race)
{
    int side = 2 * ts_get_int(race.settings, "radius-x") + 1;
    if (ts_get_int(race.settings, "step-x") > 1)
        return false;
    race.in_bands(
        [&](const cv::Mat &in, cv::Mat out) { cv::blur(in, out, {side, side}, {-1, -1}, border); });
    return true;
}

/* It has no circle, takes large windows on bytes only, and counts in 16 bits. */
bool median(const Race &race)
{
    int radius = ts_get_int(race.settings, "radius");
    if (ts_get_int(race.settings, "shape") || ts_get_real(race.settings, "threshold") > 0 ||
        ts_get_real(race.settings, "percentile") != 50 ||
        radius > (race.source.depth() == CV_8U ? 127 : 2))
        return false;
    race.in_lone_bands(
        radius, [&](const cv::Mat &in, cv::Mat &out) { cv::medianBlur(in, out, 2 * radius + 1); });
    return true;
}

/* Its window is a disc, and one weight, from the summed differences, serves all three colours. */
bool bilateral(const Race &race)
{
    double space = ts_get_real(race.settings, "sigma-space");
    double range =
        ts_get_real(race.settings, "sigma-range") * race.white() * race.source.channels();
    if (space > 4)
        return false;
    cv::bilateralFilter(race.source, race.result, 2 * cvCeil(3 * space) + 1, range, space, border);
    return true;
}

/* Each colour guides itself. Strips keep its many float planes in the cache. */
bool guided([[maybe_unused]] const Race &race)
{
#ifdef HAS_XIMGPROC
    int radius = ts_get_int(race.settings, "radius"), strip = std::max(16 * radius, 128);
    double epsilon = ts_get_real(race.settings, "epsilon") * race.white() * race.white();
    if (ts_get_real(race.settings, "texture") > 0)
        return false;
    race.in_bands([&](cv::Range band) {
        cv::Mat plane, smooth;
        for (int top = band.start; top < band.end; top += strip) {
            cv::Range rows(top, std::min(top + strip, band.end));
            cv::Range wide(std::max(rows.start - 2 * radius, 0),
                           std::min(rows.end + 2 * radius, race.source.rows));
            for (int colour = 0; colour < ts_colour_channels(race.source.channels()); colour++) {
                cv::extractChannel(race.source.rowRange(wide), plane, colour);
                cv::ximgproc::guidedFilter(plane, plane, smooth, radius, epsilon);
                cv::insertChannel(smooth.rowRange(rows - wide.start), race.result.rowRange(rows),
                                  colour);
            }
        }
    });
    return true;
#else
    return false;
#endif
}

bool canny(const Race &race)
{
    static cv::Mat smooth;
    double sigma = ts_get_real(race.settings, "sigma"), sobel_white = 4 * race.white();
    cv::GaussianBlur(race.source, smooth, {}, sigma, sigma, border);
    cv::Canny(smooth, race.result, ts_get_real(race.settings, "low") * sobel_white,
              ts_get_real(race.settings, "high") * sobel_white, 3, true);
    return true;
}

/* filter2D takes a large kernel through the Fourier transform, but only for a whole picture. */
bool correlate(const Race &race, const float *weights)
{
    const int least_for_transform = 130;
    cv::Mat kernel(2 * race.stage->reach_y + 1, 2 * race.stage->reach_x + 1, CV_32F,
                   const_cast<float *>(weights));
    auto filter = [&](const cv::Mat &in, cv::Mat &out) {
        cv::filter2D(in, out, -1, kernel, {-1, -1}, 0, border);
    };
    if (kernel.total() >= least_for_transform)
        race.in_lone_bands(race.stage->reach_y, filter);
    else
        race.in_bands([&](const cv::Mat &in, cv::Mat out) { filter(in, out); });
    return true;
}

bool convolve(const Race &race)
{
    return correlate(race, race.stage->dense.weights);
}

bool spread(const Race &race)
{
    return correlate(race, whole_kernel(*race.stage).data());
}

/* The top-hat. It extends the border anew between its two steps. */
bool high_pass(const Race &race)
{
    if (race.stage->kind != TS_STAGE_OPENING || race.stage->opening.closes)
        return false;
    int side = 2 * race.stage->opening.radius + 1;
    cv::Mat square = cv::getStructuringElement(cv::MORPH_RECT, {side, side});
    race.in_bands([&](cv::Range rows) {
        cv::Range wide(std::max(rows.start - side, 0), std::min(rows.end + side, race.source.rows));
        thread_local cv::Mat band;
        cv::morphologyEx(race.source.rowRange(wide), band, cv::MORPH_OPEN, square, {-1, -1}, 1,
                         border);
        cv::subtract(race.source.rowRange(rows), band.rowRange(rows - wide.start),
                     race.result.rowRange(rows));
    });
    return true;
}

bool run(const Work *work)
{
    static const std::map<std::string, bool (*)(const Race &)> ways = {
        {"binomial", binomial}, {"gaussian", gaussian},   {"gradient", gradient},
        {"box", box},           {"median", median},       {"bilateral", bilateral},
        {"canny", canny},       {"convolve", convolve},   {"lens", spread},
        {"motion", spread},     {"high-pass", high_pass}, {"guided", guided},
    };
    if (cv::getNumThreads() != work->threads)
        cv::setNumThreads(work->threads);
    auto way = ways.find(work->settings->filter->name);
    return way != ways.end() && way->second({work->settings, row_first_stage(work->plan),
                                             wrap(work->source), wrap(work->result)});
}

} // namespace

const Runner opencv_runner = {"OpenCV", run};
