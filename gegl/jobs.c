#include "gegl/jobs.h"

#include <gio/gio.h>

#include "gegl/pieces.h"
#include "gegl/placement.h"
#include "gegl/properties.h"
#include "gegl/render.h"
#include "os/processes.h"

enum { PATIENCE_MS = 500, WATCH_INTERVAL_MS = 100 };

typedef struct {
    TsOrder order;
    GeglNode *layer;
    GeglBuffer *source, *results[TS_MAX_OUTPUTS];
    int result_count, collected;
    TsCompanion companions[TS_MAX_INPUTS];
    TsPieces pieces;
    guint gatherer, watcher; /* in the main loop */
    GThread *thread;

    GMutex lock; /* of the rest */
    GCond ended;
    TsNews news;
    bool is_abandoned;
} Job;

static GList *jobs;

static TsNews news_of(Job *job)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    return job->news;
}

static bool note_progress(void *context, double fraction)
{
    Job *job = context;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    job->news.fraction = fraction;
    return !job->is_abandoned;
}

static void note_end(Job *job, TsJobState state, const TsReport *report)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    job->news = (TsNews){state, 1, *report};
    g_cond_signal(&job->ended);
}

static gpointer filter(gpointer data)
{
    Job *job = data;
    GeglRectangle region = job->order.region;
    TsRender render = {
        .settings = &job->order.settings,
        .source = job->source,
        .extent = *gegl_buffer_get_extent(job->source),
        .region = region,
        .route = "operation",
        .progress = note_progress,
        .progress_context = job,
        .in_background = true,
    };
    memcpy(render.companions, job->companions, sizeof job->companions);
    for (int index = 0; index < job->result_count; index++)
        render.results[index] = ts_buffer_placed_at(job->results[index], &region);
    TsReport report;
    TsStatus status = ts_render(&render, &report);
    for (int index = 0; index < job->result_count; index++)
        g_object_unref(render.results[index]);
    note_end(job, status == TS_OK ? TS_JOB_DONE : TS_JOB_FAILED, &report);
    return NULL;
}

static void use_source(Job *job)
{
    TsReport report = job->news.report;
    if (!job->order.settings.filter) {
        TsCompanion *companion = &job->companions[job->order.port];
        if (job->order.port) {
            g_set_object(&companion->pixels, job->source);
            companion->place = job->order.region;
        } else {
            job->results[job->result_count++] = g_object_ref(job->source);
        }
        note_end(job, TS_JOB_DONE, &report);
        return;
    }
    GeglRectangle extent = {0, 0, job->order.region.width, job->order.region.height};
    while (job->result_count < ts_output_count(job->order.settings.filter))
        job->results[job->result_count++] =
            gegl_buffer_new(&extent, gegl_buffer_get_format(job->source));
    g_autoptr(GError) error = NULL;
    job->thread = g_thread_try_new("tessera", filter, job, &error);
    if (!job->thread) {
        ts_fail(&report.reason, "%s", error->message);
        note_end(job, TS_JOB_FAILED, &report);
    }
}

static gboolean gather(gpointer data)
{
    Job *job = data;
    double fraction = ts_pieces_step(&job->pieces);
    if (!job->order.settings.filter)
        note_progress(job, fraction);
    if (fraction < 1)
        return G_SOURCE_CONTINUE;
    job->gatherer = 0;
    use_source(job);
    return G_SOURCE_REMOVE;
}

static void abandon(Job *job)
{
    g_clear_handle_id(&job->gatherer, g_source_remove);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    job->is_abandoned = true;
}

/* Waits for the thread. */
static void job_free(Job *job)
{
    abandon(job);
    g_source_remove(job->watcher);
    if (job->thread)
        g_thread_join(job->thread);
    jobs = g_list_remove(jobs, job);
    ts_settings_clear(&job->order.settings);
    g_object_unref(job->layer);
    g_object_unref(job->source);
    for (int index = job->collected; index < job->result_count; index++)
        g_object_unref(job->results[index]);
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        g_clear_object(&job->companions[port].pixels);
    g_cond_clear(&job->ended);
    g_mutex_clear(&job->lock);
    g_free(job);
}

/* A stage may be slow to notice, and the main thread does not wait for that. */
static gboolean watch(gpointer data)
{
    Job *job = data;
    if (ts_process_has_ended(job->order.owner))
        abandon(job);
    if (job->is_abandoned && (!job->thread || news_of(job).state != TS_JOB_RUNNING))
        job_free(job);
    return G_SOURCE_CONTINUE;
}

/* GIMP's windows are gone by now, and GEGL is about to go. */
static void stop_all(void)
{
    for (GList *link = jobs; link; link = link->next)
        abandon(link->data);
    while (jobs)
        job_free(jobs->data);
}

static void stop_all_with_gimp(void)
{
    static gulong handler;
    GApplication *gimp = g_application_get_default();
    if (gimp && !handler)
        handler = g_signal_connect(gimp, "shutdown", stop_all, NULL);
}

static Job *job_of(int owner)
{
    for (GList *link = jobs; link; link = link->next) {
        Job *job = link->data;
        if (job->order.owner == owner && !job->is_abandoned)
            return job;
    }
    return NULL;
}

static void attend_until(Job *job, gint64 deadline)
{
    while (gather(job) == G_SOURCE_CONTINUE) {
        if (g_get_monotonic_time() >= deadline) {
            job->gatherer = g_idle_add_full(G_PRIORITY_LOW, gather, job, NULL);
            return;
        }
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    while (job->news.state == TS_JOB_RUNNING)
        if (!g_cond_wait_until(&job->ended, &job->lock, deadline))
            return;
}

void ts_jobs_start(const TsOrder *order, GeglNode *layer, const Babl *format)
{
    stop_all_with_gimp();
    Job *last = job_of(order->owner), *job = g_new(Job, 1);
    if (last)
        abandon(last);

    *job = (Job){
        .order = *order,
        .layer = g_object_ref(layer),
        .source =
            gegl_buffer_new(GEGL_RECTANGLE(0, 0, order->size.width, order->size.height), format),
        .watcher = g_timeout_add(WATCH_INTERVAL_MS, watch, job),
        .news.report = {.backend = "", .device = ""},
    };
    for (int port = 0; last && last->order.port && port < TS_MAX_INPUTS; port++)
        job->companions[port] = (TsCompanion){g_steal_pointer(&last->companions[port].pixels),
                                              last->companions[port].place};
    job->pieces = ts_pieces_begin(layer, job->source);
    g_mutex_init(&job->lock);
    g_cond_init(&job->ended);
    jobs = g_list_prepend(jobs, job);
    attend_until(job, g_get_monotonic_time() + PATIENCE_MS * G_TIME_SPAN_MILLISECOND);
}

char *ts_jobs_news(void)
{
    GString *text = g_string_new(NULL);
    for (GList *link = jobs; link; link = link->next) {
        Job *job = link->data;
        TsNews news = news_of(job);
        if (!job->is_abandoned)
            ts_news_append(text, job->order.owner, &news);
    }
    return g_string_free(text, FALSE);
}

GeglBuffer *ts_jobs_collect(int owner)
{
    Job *job = job_of(owner);
    if (!job || job->order.port || news_of(job).state != TS_JOB_DONE)
        return NULL;
    GeglBuffer *result = job->results[job->collected++];
    if (job->collected == job->result_count)
        job_free(job);
    return result;
}
