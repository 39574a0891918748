#include "batch/crew.h"

#include "batch/console.h"
#include "batch/draft.h"
#include "batch/file_types.h"
#include "batch/shares.h"

/* GIMP keeps a little of every picture until it ends. */
enum { FILES_FOR_ONE_GIMP = 200 };

typedef struct Crew Crew;

typedef struct {
    Crew *crew;
    TsConsole *console;   /* NULL while it has no GIMP */
    int taken;            /* files, by that GIMP */
    TsFileReport *report; /* of the file in hand, if any */
} Job;

struct Crew {
    const TsBatch *batch;
    const TsAudience *audience;
    TsShares shares;
    Job *jobs;
    int running;
    guint handed_out, done, told;
    TsFileReport **finished; /* by index, until the audience has been told */
    char *failure;           /* of the first GIMP that did not start */
    char *gpu_excuse;        /* the last one that was told */
};

static bool is_stopped(const Crew *crew)
{
    return g_cancellable_is_cancelled(crew->audience->stop);
}

static bool has_work(const Crew *crew)
{
    return crew->handed_out < crew->batch->inputs->len && !is_stopped(crew);
}

static void report_free(TsFileReport *report)
{
    g_free(report->warning);
    g_free(report->failure);
    g_free(report);
}

static void tell_next(Crew *crew)
{
    TsFileReport *report = crew->finished[crew->told++];
    if (!report)
        return;
    crew->audience->hear(report, crew->audience->context);
    report_free(report);
}

static void finish_file(Job *job, TsFileOutcome outcome, const char *failure)
{
    Crew *crew = job->crew;
    TsFileReport *report = g_steal_pointer(&job->report);
    report->outcome = outcome;
    report->failure = outcome == TS_FILE_FAILED ? g_strdup(failure) : NULL;
    crew->finished[report->index] = report;
    while (crew->told < crew->handed_out && crew->finished[crew->told])
        tell_next(crew);
    if (crew->audience->count)
        crew->audience->count(++crew->done, crew->audience->context);
}

static void hand_out(Job *job)
{
    Crew *crew = job->crew;
    if (!has_work(crew) || job->taken == FILES_FOR_ONE_GIMP) {
        ts_console_send(job->console, "");
        return;
    }
    job->taken++;
    job->report = g_new0(TsFileReport, 1);
    job->report->index = crew->handed_out++;
    g_autofree char *line = ts_order_pack_file(crew->batch, job->report->index);
    ts_console_send(job->console, line);
}

static void add_warning(Job *job, const char *text)
{
    /* Each GIMP says once why it does without the GPU. */
    if (g_str_has_prefix(text, TS_GPU_EXCUSE) && !g_set_str(&job->crew->gpu_excuse, text))
        return;
    g_autofree char *earlier = job->report->warning;
    job->report->warning = earlier ? g_strconcat(earlier, "; ", text, NULL) : g_strdup(text);
}

static void hear(TsEvent event, const char *text, void *context)
{
    Job *job = context;
    if (event == TS_EVENT_HELLO) {
        g_autofree char *order = ts_order_pack(job->crew->batch);
        ts_console_send(job->console, order);
        hand_out(job);
    } else if (job->report && event == TS_EVENT_WARNING) {
        add_warning(job, text);
    } else if (job->report && event >= TS_EVENT_WRITTEN && event <= TS_EVENT_FAILED) {
        finish_file(job, event - TS_EVENT_WRITTEN, text);
        hand_out(job);
    }
}

static void start(Job *job, void (*settled)(void *));

static void lose_file(Job *job, const char *failure)
{
    const TsBatch *batch = job->crew->batch;
    ts_draft_remove(batch->outputs->pdata[job->report->index], batch->owner);
    /* The failure quotes them. */
    g_clear_pointer(&job->report->warning, g_free);
    if (is_stopped(job->crew))
        report_free(g_steal_pointer(&job->report));
    else
        finish_file(job, TS_FILE_FAILED, failure);
}

/* A GIMP that took no file is not replaced, so a run in which none can start ends at once. */
static void ended(const char *failure, void *context)
{
    Job *job = context;
    Crew *crew = job->crew;
    job->console = NULL;
    crew->running--;
    if (job->report)
        lose_file(job, failure);
    if (job->taken)
        start(job, NULL);
    else if (!crew->failure)
        crew->failure = g_strdup(failure);
}

static bool may_hold_text(const TsBatch *batch)
{
    for (guint index = 0; index < batch->inputs->len; index++) {
        const TsFileType *type = ts_file_type_find(ts_path_extension(batch->inputs->pdata[index]));
        if (!type || type->is_document)
            return true;
    }
    return false;
}

static void start(Job *job, void (*settled)(void *))
{
    Crew *crew = job->crew;
    if (!has_work(crew))
        return;
    g_auto(GStrv) environment = ts_shares_environment(crew->shares, (int)(job - crew->jobs));
    TsConsoleSetup setup = {may_hold_text(crew->batch), environment, hear, settled, ended, job};
    g_autoptr(GError) error = NULL;
    job->taken = 0;
    job->console = ts_console_start(&setup, &error);
    if (job->console)
        crew->running++;
    else if (!crew->failure)
        crew->failure = g_strdup(error->message);
}

/* In a first run, one would find the folder of settings half made, and save its own defaults over
 * those that the first GIMP brings along from an older version. */
static void start_the_others(void *first)
{
    Crew *crew = ((Job *)first)->crew;
    for (int job = 1; job < crew->shares.jobs; job++) {
        crew->jobs[job].crew = crew;
        start(&crew->jobs[job], NULL);
    }
}

static void kill_all(G_GNUC_UNUSED GCancellable *stop, gpointer data)
{
    Crew *crew = data;
    for (int job = 0; job < crew->shares.jobs; job++)
        if (crew->jobs[job].console)
            ts_console_kill(crew->jobs[job].console);
}

static void work(Crew *crew)
{
    GCancellable *stop = crew->audience->stop;
    gulong handler = stop ? g_cancellable_connect(stop, G_CALLBACK(kill_all), crew, NULL) : 0;
    crew->jobs[0].crew = crew;
    start(crew->jobs, crew->shares.jobs > 1 ? start_the_others : NULL);
    while (crew->running)
        g_main_context_iteration(NULL, TRUE);
    g_cancellable_disconnect(stop, handler);
    while (crew->told < crew->handed_out)
        tell_next(crew);
}

bool ts_crew_run(const TsBatch *batch, const TsAudience *audience, GError **error)
{
    TsShares shares = ts_shares_choose(batch, ts_machine_read());
    g_autofree Job *jobs = g_new0(Job, shares.jobs);
    g_autofree TsFileReport **finished = g_new0(TsFileReport *, batch->inputs->len);
    Crew crew = {batch, audience, shares, jobs, .finished = finished};
    work(&crew);
    g_free(crew.gpu_excuse);
    g_autofree char *failure = crew.failure;
    return !has_work(&crew) || ts_refuse(error, "%s", failure);
}
