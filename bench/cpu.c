/* Times each row through the engine, beside a plain copy and the peers, and prints a table. */
#include "bench/cpu.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/times.h"
#include "core/planning.h"
#include "cpu_fallback/cpu.h"
#include "engine/engine.h"
#include "engine/threads.h"
#include "platform/platform.h"

enum { MOST_RUNS = 11, MOST_COPIES = 128, UNCOMPARED_MARGIN = 16 };

static const double bytes_beyond_caches = 256e6;
static const double ms_for_each = 2000;
static const double usual_leeway = 1;

static const char usage[] =
    "usage: bench-cpu [OPTION...] [WORD...]    times the rows whose names contain every WORD\n"
    "  --threads N     one for each core unless set\n"
    "  --size WxH      6000x4000 unless set\n"
    "  --set NAME      AVX-512, AVX2 or baseline; the fastest unless set\n"
    "  --no-peers      times only Tessera and the copy\n"
    "  --cpu-time      counts processor time instead of the clock's, for a busy machine\n";

static struct {
    int threads, width, height;
    const TsBackend *backend;
    bool no_peers, counts_cpu_time;
} options = {.width = 6000, .height = 4000};

/* Copies of one picture, used in turn so that no cache holds the next. */
typedef struct {
    const PictureKind *kind;
    int count, next;
    TsView sources[MOST_COPIES], results[MOST_COPIES];
    TsView expected;
} Pictures;

typedef struct {
    const Runner *runner; /* NULL if there is none that can do the work */
    double times[MOST_RUNS], total;
    int runs;
    double codes_off; /* its mean difference from Tessera's result */
} Entrant;

enum { TESSERA, COPY, OPENCV, VIPS, ENTRANTS };

static TsContext context;
static size_t peak_bytes;

static bool run_tessera(const Work *work)
{
    static TsView map; /* painted in the first run, which is not timed */
    if (work->plan->graph.inputs[TS_MAP_PORT] && !map.data)
        map = picture_map_new(work->source.rect.width, work->source.rect.height);
    TsJob job = {work->plan,
                 work->source.rect,
                 {{work->source}, [TS_MAP_PORT] = {map}},
                 {{work->result}},
                 .threads = work->threads};
    TsReport report;
    if (ts_engine_run(&context, &job, &report) != TS_OK) {
        fprintf(stderr, "Tessera failed: %s\n", report.reason.message);
        exit(EXIT_FAILURE);
    }
    peak_bytes = report.peak_bytes;
    return true;
}

static void copy_share(int index, int count, void *data)
{
    const Work *work = data;
    ptrdiff_t bytes = work->source.stride * work->source.rect.height;
    ptrdiff_t start = bytes * index / count, end = bytes * (index + 1) / count;
    memcpy(work->result.data + start, work->source.data + start, end - start);
}

static bool run_copy(const Work *work)
{
    ts_distribute(work->threads, copy_share, (void *)work);
    return true;
}

static void prepare(Pictures *pictures, const PictureKind *kind)
{
    if (pictures->kind == kind)
        return;
    picture_free(pictures->expected);
    for (int index = 0; index < pictures->count; index++) {
        picture_free(pictures->sources[index]);
        picture_free(pictures->results[index]);
    }
    TsView first = picture_new(options.width, options.height, kind);
    size_t bytes = ts_view_row_bytes(&first) * options.height;
    pictures->kind = kind;
    pictures->count = ts_min((int)(bytes_beyond_caches / (double)bytes) + 1, MOST_COPIES);
    pictures->expected = first;
    for (int index = 0; index < pictures->count; index++) {
        pictures->sources[index] = picture_allocate(options.width, options.height, kind->format);
        pictures->results[index] = picture_allocate(options.width, options.height, kind->format);
        memcpy(pictures->sources[index].data, first.data, bytes);
    }
}

static double now_ms(void)
{
    return 1e3 * (options.counts_cpu_time ? (double)clock() / CLOCKS_PER_SEC : ts_now());
}

/* Negative if the runner cannot do the work. */
static double time_once(const Runner *runner, Work *work, Pictures *pictures)
{
    pictures->next = (pictures->next + 1) % pictures->count;
    work->source = pictures->sources[pictures->next];
    work->result = pictures->results[pictures->next];
    double began = now_ms();
    return runner->run(work) ? now_ms() - began : -1;
}

/* The first run gives the result to compare. Its time counts only if it is slow. */
static void warm_up(Entrant *entrant, Work *work, Pictures *pictures)
{
    double ms = entrant->runner ? time_once(entrant->runner, work, pictures) : -1;
    if (ms < 0)
        entrant->runner = NULL;
    else if (ms > ms_for_each)
        entrant->total = entrant->times[entrant->runs++] = ms;
}

/* They take turns, so that a machine's slow spells fall on all alike. */
static void race(Entrant *entrants, Work *work, Pictures *pictures)
{
    for (int round = 0; round < MOST_RUNS; round++)
        for (Entrant *each = entrants; each < entrants + ENTRANTS; each++)
            if (each->runner && each->total < ms_for_each)
                each->total += each->times[each->runs++] = time_once(each->runner, work, pictures);
    for (Entrant *each = entrants; each < entrants + ENTRANTS; each++)
        sort_times(each->times, each->runs);
}

static double median_of(const Entrant *entrant)
{
    return entrant->times[entrant->runs / 2];
}

static void print_timing(const Entrant *entrant)
{
    int runs = entrant->runs;
    if (runs == 1)
        printf(" %7.0f once   |", median_of(entrant));
    else
        printf(" %7.1f ± %-4.1f |", median_of(entrant),
               (entrant->times[runs - 1 - runs / 4] - entrant->times[runs / 4]) / 2);
}

/* False if the peer's result is not Tessera's. */
static bool print_peer(const Entrant *peer, const Entrant *own, const Row *row)
{
    if (!peer->runner) {
        printf(" %14s | %6s |", "", "");
        return true;
    }
    bool agrees = peer->codes_off <= (row->leeway ? row->leeway : usual_leeway);
    print_timing(peer);
    if (agrees)
        printf(" %5.1fx |", median_of(peer) / median_of(own));
    else
        printf(" %s differs by %.2f codes |", peer->runner->name, peer->codes_off);
    return agrees;
}

static bool run_row(const Row *row, const char *name, Pictures *pictures)
{
    static const Runner tessera = {"Tessera", run_tessera}, copy = {"copy", run_copy};
    TsSettings settings;
    static TsPlan plan;
    TsError error;
    if (!row_settings(row, &settings))
        return false;
    if (!ts_plan_filter(&settings, (TsLayer){options.width, options.height, row->picture->format},
                        &plan, &error)) {
        fprintf(stderr, "%s: %s\n", name, error.message);
        return false;
    }
    prepare(pictures, row->picture);
    Work work = {&settings, &plan, options.threads};
    /* The peers know neither linear light, nor weighing by alpha, nor gaps. */
    bool has_peers = row_first_stage(&plan)->load.transfer == TS_TRANSFER_NONE &&
                     !row->picture->translucent && !row->picture->has_gaps &&
                     row->picture->format.sample <= TS_F32 && !options.no_peers;
    Entrant entrants[ENTRANTS] = {{&tessera},
                                  {&copy},
                                  {has_peers && opencv_runner.run ? &opencv_runner : NULL},
                                  {has_peers && vips_runner.run ? &vips_runner : NULL}};
    for (int index = 0; index < ENTRANTS; index++) {
        warm_up(&entrants[index], &work, pictures);
        if (index == TESSERA)
            memcpy(pictures->expected.data, work.result.data, work.result.stride * options.height);
        else if (index != COPY && entrants[index].runner)
            entrants[index].codes_off =
                UINT8_MAX *
                picture_difference(&pictures->expected, &work.result, UNCOMPARED_MARGIN);
    }
    race(entrants, &work, pictures);

    printf("| %-50s |", name);
    print_timing(&entrants[TESSERA]);
    printf(" %5.0f | %6.1f |", (double)peak_bytes / 1e6, median_of(&entrants[COPY]));
    bool agreed = print_peer(&entrants[OPENCV], &entrants[TESSERA], row);
    agreed &= print_peer(&entrants[VIPS], &entrants[TESSERA], row);
    printf("\n");
    fflush(stdout);
    return agreed;
}

static const TsBackend *find_set(const char *name)
{
    const TsBackend *const *backend = ts_cpu_backends();
    while (*backend && strcmp((*backend)->device, name) != 0)
        backend++;
    return *backend;
}

static bool read_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"threads", required_argument, NULL, 't'}, {"size", required_argument, NULL, 's'},
        {"set", required_argument, NULL, 'i'},     {"no-peers", no_argument, NULL, 'n'},
        {"cpu-time", no_argument, NULL, 'c'},      {0},
    };
    options.threads = ts_usable_cores();
    options.backend = ts_cpu_backends()[0];
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        char *rest = NULL;
        if (letter == 't') {
            options.threads = (int)strtol(optarg, NULL, 10);
        } else if (letter == 's') {
            options.width = (int)strtol(optarg, &rest, 10);
            options.height = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
        } else if (letter == 'i') {
            options.backend = find_set(optarg);
        } else if (letter == 'n') {
            options.no_peers = true;
        } else if (letter == 'c') {
            options.counts_cpu_time = true;
        } else {
            return false;
        }
    }
    return options.threads > 0 && options.width > 0 && options.height > 0;
}

static bool contains_all(const char *name, char **words)
{
    while (*words && row_name_has(name, *words))
        words++;
    return !*words;
}

int main(int argc, char **argv)
{
    if (!read_options(argc, argv) || !options.backend) {
        fputs(usage, stderr);
        return 2;
    }
    printf("%dx%d, %s, %d threads. Median milliseconds ± half the interquartile range.\n\n",
           options.width, options.height, options.backend->device, options.threads);
    printf("| %-50s | %14s | %5s | %6s | %14s | %6s | %14s | %6s |\n", "Work", "Tessera", "MB",
           "Copy", "OpenCV", "Ratio", "libvips", "Ratio");
    ts_context_init_with(&context, (const TsBackend *[]){options.backend, NULL});
    printf("|---|--:|--:|--:|--:|--:|--:|--:|\n");

    static Pictures pictures;
    bool passed = true;
    for (const Row *row = cpu_rows; row->filter; row++) {
        char name[128];
        snprintf(name, sizeof name, "%s %s, %s", row->filter, row->settings, row->picture->name);
        if (contains_all(name, argv + optind))
            passed &= run_row(row, name, &pictures);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
