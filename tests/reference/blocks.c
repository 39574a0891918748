#include "tests/reference/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8, SIZE = SIDE * SIDE, MEMBERS = 32, SEARCH = 16, CANDIDATES = 4 * SEARCH * SEARCH };

typedef struct {
    double at[SIZE];
} Block;

typedef struct {
    int x, y;
} Corner;

static double axis(int channels, int channel, int colour)
{
    static const double axes[3][3] = {{1, 1, 1}, {1, 0, -1}, {1, -2, 1}}, squares[3] = {3, 2, 6};
    return channels == 1 ? 1 : axes[channel][colour] / sqrt(squares[channel]);
}

enum { MARGIN = 48 };

/* In opponent colours, and extended by the border. */
static Picture opponents(const Picture *layer, TsBorder border)
{
    Picture result = picture_new(ts_rect_grow(layer->rect, MARGIN, MARGIN), layer->channels);
    for (int y = -MARGIN; y < layer->rect.height + MARGIN; y++)
        for (int x = -MARGIN; x < layer->rect.width + MARGIN; x++)
            for (int channel = 0; channel < layer->channels; channel++)
                for (int colour = 0; colour < layer->channels; colour++)
                    picture_at(&result, x, y)[channel] +=
                        axis(layer->channels, channel, colour) *
                        picture_extended_at(layer, border, x, y)[colour];
    return result;
}

static Block block_at(const Picture *picture, Corner corner, int channel)
{
    Block block;
    for (int i = 0; i < SIZE; i++)
        block.at[i] = picture_at(picture, corner.x + i % SIDE, corner.y + i / SIDE)[channel];
    return block;
}

static Block transformed(Block block, bool inverse)
{
    static double waves[SIDE][SIDE];
    for (int i = 0; waves[SIDE - 1][SIDE - 1] == 0; i++) {
        int u = i / SIDE, x = i % SIDE;
        waves[u][x] = sqrt((u ? 2.0 : 1.0) / SIDE) * cos(M_PI * u * (x + 0.5) / SIDE);
    }
    for (int turn = 0; turn < 2; turn++) {
        Block next = {0};
        for (int row = 0; row < SIDE; row++)
            for (int to = 0; to < SIDE; to++)
                for (int from = 0; from < SIDE; from++)
                    next.at[to * SIDE + row] +=
                        block.at[row * SIDE + from] * (inverse ? waves[from][to] : waves[to][from]);
        block = next;
    }
    return block;
}

static Block spectrum_at(const Picture *picture, Corner corner, int channel)
{
    return transformed(block_at(picture, corner, channel), false);
}

static double mean_of(Block block)
{
    double sum = 0;
    for (int i = 0; i < SIZE; i++)
        sum += block.at[i];
    return sum / SIZE;
}

static Block variances_of(const TsNoise *noise, const TsAssumedNoise *assumed, int channel)
{
    Block variances;
    for (int f = 0; f < SIZE; f++)
        variances.at[f] = (double)assumed->strength[channel] * assumed->response[f] *
                          noise->spectrum[assumed->level][channel][f];
    return variances;
}

static double gain_of(const TsNoise *noise, int channel, double brightness)
{
    const float *knots = noise->knots, *gains = noise->gains[channel];
    int after = 0;
    while (after < TS_NOISE_KNOTS && knots[after] < brightness)
        after++;
    if (after == 0 || after == TS_NOISE_KNOTS)
        return gains[after ? after - 1 : 0];
    double along = (brightness - knots[after - 1]) / (knots[after] - knots[after - 1]);
    return (1 - along) * gains[after - 1] + along * gains[after];
}

typedef struct {
    BlockJob job;
    Picture input, guide, sums, weights;
} Work;

static Work begin(BlockJob job)
{
    Picture input = opponents(job.input, job.border);
    return (Work){job, input, opponents(job.guide ? job.guide : job.input, job.border),
                  picture_new(input.rect, input.channels), picture_new(input.rect, input.channels)};
}

static void add_block(Work *work, Corner corner, int channel, Block spectrum, double weight)
{
    static const double window[SIDE] = {0.6, 0.8, 0.92, 1, 1, 0.92, 0.8, 0.6};
    Block block = transformed(spectrum, true);
    for (int i = 0; i < SIZE; i++) {
        int x = i % SIDE, y = i / SIDE;
        double share = weight * window[x] * window[y];
        picture_at(&work->sums, corner.x + x, corner.y + y)[channel] += share * block.at[i];
        picture_at(&work->weights, corner.x + x, corner.y + y)[channel] += share;
    }
}

static Picture finish(Work *work)
{
    int channels = work->input.channels;
    Picture result = picture_new(work->job.input->rect, channels);
    for (int y = 0; y < result.rect.height; y++)
        for (int x = 0; x < result.rect.width; x++)
            for (int channel = 0; channel < channels; channel++)
                for (int colour = 0; colour < channels; colour++)
                    picture_at(&result, x, y)[colour] += axis(channels, channel, colour) *
                                                         picture_at(&work->sums, x, y)[channel] /
                                                         picture_at(&work->weights, x, y)[channel];
    picture_free(&work->input);
    picture_free(&work->guide);
    picture_free(&work->sums);
    picture_free(&work->weights);
    return result;
}

static double spread_energy(const Block *guide, int u, int v)
{
    static const Corner sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    double energy = 0.6 * pow(guide->at[v * SIDE + u], 2);
    for (int side = 0; side < 4; side++) {
        int x = u + sides[side].x, y = v + sides[side].y;
        if (x < 0 || y < 0 || x == SIDE || y == SIDE || x + y == 0)
            x = 2 * u - x, y = 2 * v - y;
        energy += 0.1 * pow(guide->at[y * SIDE + x], 2);
    }
    return energy;
}

static void shrink_block(Work *work, const TsAssumedNoise *assumed, Corner corner, int channel)
{
    Block input = spectrum_at(&work->input, corner, channel),
          guide = spectrum_at(&work->guide, corner, channel);
    Block variances = variances_of(work->job.noise, assumed, channel);
    double gain = gain_of(work->job.noise, channel, mean_of(block_at(&work->input, corner, 0)));
    double mean = mean_of(variances), kept = 0;
    for (int f = 1; mean > 0 && f < SIZE; f++) {
        double variance = gain * variances.at[f],
               energy = spread_energy(&guide, f % SIDE, f / SIDE);
        double factor =
            work->job.guide ? energy / (energy + variance) : pow(input.at[f], 2) > variance;
        input.at[f] *= factor;
        kept += factor * factor * variances.at[f] / mean;
    }
    add_block(work, corner, channel, input, 1 / (0.6 + kept));
}

Picture reference_shrink(BlockJob job, const TsAssumedNoise *assumed)
{
    Work work = begin(job);
    for (int y = -SIDE; y < job.input->rect.height; y += 2)
        for (int x = -SIDE; x < job.input->rect.width; x += 2)
            for (int channel = 0; channel < job.input->channels; channel++)
                shrink_block(&work, assumed, (Corner){x, y}, channel);
    return finish(&work);
}

static int rising(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static Corner candidate(Corner leader, int place)
{
    return (Corner){leader.x + place % (2 * SEARCH) - SEARCH,
                    leader.y + place / (2 * SEARCH) - SEARCH};
}

static void find_members(const Picture *guide, Corner leader, Corner members[MEMBERS])
{
    uint32_t keys[CANDIDATES];
    Block own = block_at(guide, leader, 0);
    for (int place = 0; place < CANDIDATES; place++) {
        Corner corner = candidate(leader, place);
        Block other = block_at(guide, corner, 0);
        double distance = 0;
        for (int i = 0; i < SIZE; i++)
            distance += (own.at[i] - other.at[i]) * (own.at[i] - other.at[i]);
        uint32_t bits;
        memcpy(&bits, &(float){(float)distance}, sizeof bits);
        bool is_leader = corner.x == leader.x && corner.y == leader.y;
        keys[place] =
            (is_leader ? 0 : ts_max((int)(bits / CANDIDATES), 1)) * (uint32_t)CANDIDATES + place;
    }
    qsort(keys, CANDIDATES, sizeof *keys, rising);
    for (int i = 0; i < MEMBERS; i++)
        members[i] = candidate(leader, (int)(keys[i] % CANDIDATES));
}

/* One channel. */
typedef struct {
    Block mean, departures[MEMBERS];
} Group;

static Group group_of(const Picture *picture, const Corner members[MEMBERS], int channel)
{
    Group group = {0};
    for (int i = 0; i < MEMBERS; i++) {
        group.departures[i] = spectrum_at(picture, members[i], channel);
        for (int f = 0; f < SIZE; f++)
            group.mean.at[f] += group.departures[i].at[f] / MEMBERS;
    }
    for (int i = 0; i < MEMBERS; i++)
        for (int f = 0; f < SIZE; f++)
            group.departures[i].at[f] -= group.mean.at[f];
    return group;
}

/* Gauss and Jordan's way: the left half becomes the identity. */
static void solve(double rows[MEMBERS][2 * MEMBERS])
{
    for (int pivot = 0; pivot < MEMBERS; pivot++) {
        for (int j = 2 * MEMBERS - 1; j >= pivot; j--)
            rows[pivot][j] /= rows[pivot][pivot];
        for (int i = 0; i < MEMBERS; i++)
            for (int j = 2 * MEMBERS - 1; i != pivot && j >= pivot; j--)
                rows[i][j] -= rows[i][pivot] * rows[pivot][j];
    }
}

/* Solves (G + lambda I) Theta = G. */
static void regress(const TsGroups *settings, Block variances, double gain, const Group *guide,
                    Group *input, double weights[MEMBERS])
{
    double typical = 0, trace = 0, rows[MEMBERS][2 * MEMBERS] = {0};
    for (int f = 0; f < SIZE; f++)
        typical += pow(variances.at[f], 2) / (SIZE * mean_of(variances));
    for (int i = 0; i < MEMBERS; i++) {
        for (int j = 0; j < MEMBERS; j++)
            for (int f = 0; f < SIZE; f++)
                rows[i][MEMBERS + j] = rows[i][j] += guide->departures[i].at[f] *
                                                     guide->departures[j].at[f] * typical /
                                                     (variances.at[f] + settings->floor * typical);
        trace += rows[i][i];
    }
    for (int i = 0; i < MEMBERS; i++)
        rows[i][i] += SIZE * settings->brightness * gain * typical + 1e-5 * trace;
    solve(rows);

    const Group noisy = *input;
    for (int i = 0; i < MEMBERS; i++) {
        double kept = 0;
        input->departures[i] = (Block){0};
        for (int j = 0; j < MEMBERS; j++) {
            kept += pow(rows[i][MEMBERS + j], 2);
            for (int f = 0; f < SIZE; f++)
                input->departures[i].at[f] += rows[i][MEMBERS + j] * noisy.departures[j].at[f];
        }
        weights[i] = 1 / (0.05 + kept);
    }
}

static void damp_departures(Block variances, double factor, const Group *guide, Group *input)
{
    for (int f = 0; f < SIZE; f++) {
        double energy = 0;
        for (int i = 0; i < MEMBERS; i++)
            energy += pow(guide->departures[i].at[f], 2) / MEMBERS;
        for (int i = 0; i < MEMBERS; i++)
            input->departures[i].at[f] *= energy / (energy + factor * variances.at[f]);
    }
}

static void filter_group(Work *work, const TsGroups *settings, Corner leader)
{
    Corner members[MEMBERS];
    double weights[MEMBERS], brightness = mean_of(block_at(&work->input, leader, 0));
    find_members(&work->guide, leader, members);
    for (int i = 0; i < MEMBERS; i++)
        weights[i] = 1;
    for (int channel = 0; channel < work->input.channels; channel++) {
        Group input = group_of(&work->input, members, channel),
              guide = group_of(&work->guide, members, channel);
        Block variances = variances_of(work->job.noise, &settings->noise, channel);
        double gain = gain_of(work->job.noise, channel, brightness);
        bool is_noisy = mean_of(variances) > 0;
        for (int f = 1; is_noisy && f < SIZE; f++) {
            double energy = pow(guide.mean.at[f], 2);
            input.mean.at[f] *=
                energy / (energy + settings->mean * gain * variances.at[f] / MEMBERS);
        }
        if (is_noisy && channel == 0)
            regress(settings, variances, gain, &guide, &input, weights);
        else if (is_noisy)
            damp_departures(variances, settings->colour * gain, &guide, &input);
        for (int i = 0; i < MEMBERS; i++) {
            for (int f = 0; f < SIZE; f++)
                input.departures[i].at[f] += input.mean.at[f];
            add_block(work, members[i], channel, input.departures[i], weights[i]);
        }
    }
}

Picture reference_groups(BlockJob job, const TsGroups *settings)
{
    Work work = begin(job);
    for (int y = -SEARCH - SIDE; y < job.input->rect.height + SEARCH; y += 4)
        for (int x = -SEARCH - SIDE; x < job.input->rect.width + SEARCH; x += 4)
            filter_group(&work, settings, (Corner){x, y});
    return finish(&work);
}
