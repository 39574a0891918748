#include "ui/painter.h"

#include "ui/focus.h"
#include "ui/sketch.h"

/* Stale work is dropped only after this long, so that a quick filter follows a dragged slider. */
enum { GRACE_MS = 60 };

/* The other thread owns this while it runs. */
typedef struct {
    TsPainter *painter;
    TsCommission commission;
    TsWatch watch;
    TsPainting painting;
    GThread *thread;
} Job;

struct TsPainter {
    void (*receive)(void *owner, const TsPainting *painting);
    void *owner;
    TsCommission commission;
    bool needs[TS_PAINT_KINDS];
    bool has_sketched; /* so the true picture is slow */
    Job *job;          /* NULL when idle */
    guint grace_timer;
};

static void start_next_job(TsPainter *painter);

static TsCommission commission_copy(const TsCommission *commission)
{
    if (commission->steps)
        g_array_ref(commission->steps);
    return *commission;
}

static void commission_clear(TsCommission *commission)
{
    g_clear_pointer(&commission->steps, g_array_unref);
}

/* A deep layer is measured unasked, since it may be too dark to see. */
static void measure_if_needed(TsScene *scene, const TsAids *aids)
{
    GeglBuffer *layer = scene->subject.layer;
    bool is_deep = babl_format_get_type(gegl_buffer_get_format(layer), 0) != babl_type("u8");
    if (scene->has_range || !(is_deep || aids->is_on[TS_AID_STRETCH]))
        return;
    scene->range = ts_range_measure(layer, *gegl_buffer_get_extent(layer));
    scene->has_range = true;
}

static void paint(const TsCommission *commission, TsWatch *watch, TsPainting *painting)
{
    TsScene *scene = commission->scene;
    measure_if_needed(scene, &commission->aids);
    TsPictureOrder order = {
        .subject = &scene->subject,
        .pipeline = scene->pipeline,
        .steps = painting->kind == TS_PAINT_BEFORE ? NULL : commission->steps,
        .viewport = commission->viewport,
        .space = commission->space,
        .aids = commission->aids,
        .range = scene->range,
        .watch = watch,
    };
    if (painting->kind != TS_PAINT_SKETCH)
        painting->status = ts_picture_make(&order, &painting->picture, &painting->report);
    else if (!ts_sketch_is_due(&order) ||
             ts_sketch_make(&order, &painting->picture, &painting->report) != TS_OK)
        painting->status = TS_CANCELLED;
    if (painting->status == TS_OK && order.steps && order.aids.is_on[TS_AID_MARKS_SHARP])
        ts_focus_tint(ts_aid_step(TS_AID_MARKS_SHARP, order.steps), &painting->picture);
}

static Job *join_job(TsPainter *painter)
{
    Job *job = g_steal_pointer(&painter->job);
    g_thread_join(job->thread);
    g_clear_handle_id(&painter->grace_timer, g_source_remove);
    return job;
}

static gboolean finish_job(void *data)
{
    TsPainter *painter = ((Job *)data)->painter;
    g_autofree Job *job = join_job(painter);
    if (job->painting.kind == TS_PAINT_SKETCH)
        painter->has_sketched = job->painting.status == TS_OK;
    if (job->painting.status != TS_CANCELLED)
        painter->receive(painter->owner, &job->painting);
    commission_clear(&job->commission);
    start_next_job(painter);
    return G_SOURCE_REMOVE;
}

static void *run_job(void *data)
{
    Job *job = data;
    paint(&job->commission, &job->watch, &job->painting);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish_job, job, NULL);
    return NULL;
}

static void start_next_job(TsPainter *painter)
{
    for (TsPaintKind kind = 0; !painter->job && kind < TS_PAINT_KINDS; kind++) {
        if (!painter->needs[kind])
            continue;
        painter->needs[kind] = false;
        Job *job = painter->job = g_new0(Job, 1);
        job->painter = painter;
        job->commission = commission_copy(&painter->commission);
        job->painting = (TsPainting){kind, job->commission.steps};
        job->thread = g_thread_new("preview", run_job, job);
    }
}

static gboolean drop_job(void *data)
{
    TsPainter *painter = data;
    painter->grace_timer = 0;
    painter->job->watch.is_cancelled = true;
    return G_SOURCE_REMOVE;
}

/* A sketch is quick, and the best that there is while a slider moves, so it is left to finish. */
static void hurry_job(TsPainter *painter)
{
    TsPaintKind kind = painter->job->painting.kind;
    if (kind == TS_PAINT_AFTER && painter->has_sketched)
        painter->job->watch.is_cancelled = true;
    else if ((kind == TS_PAINT_AFTER || painter->needs[TS_PAINT_BEFORE]) && !painter->grace_timer)
        painter->grace_timer = g_timeout_add(GRACE_MS, drop_job, painter);
}

static bool shows_the_same_layer(const TsCommission *a, const TsCommission *b)
{
    return a->scene == b->scene && ts_viewport_equal(a->viewport, b->viewport) &&
           a->aids.is_on[TS_AID_STRETCH] == b->aids.is_on[TS_AID_STRETCH];
}

void ts_painter_commission(TsPainter *painter, const TsCommission *commission)
{
    painter->needs[TS_PAINT_BEFORE] |= !shows_the_same_layer(commission, &painter->commission);
    painter->needs[TS_PAINT_SKETCH] = painter->needs[TS_PAINT_AFTER] = commission->steps != NULL;
    commission_clear(&painter->commission);
    painter->commission = commission_copy(commission);
    if (painter->job)
        hurry_job(painter);
    else
        start_next_job(painter);
}

void ts_painter_stop(TsPainter *painter)
{
    if (!painter->job)
        return;
    painter->job->watch.is_cancelled = true;
    g_autofree Job *job = join_job(painter);
    g_source_remove_by_user_data(job);
    painter->needs[job->painting.kind] = true;
    ts_picture_clear(&job->painting.picture);
    commission_clear(&job->commission);
}

bool ts_painter_is_busy(const TsPainter *painter)
{
    return painter->job || painter->needs[TS_PAINT_AFTER];
}

double ts_painter_progress(const TsPainter *painter)
{
    const Job *job = painter->job;
    bool is_wanted = job && job->painting.kind == TS_PAINT_AFTER && !painter->needs[TS_PAINT_AFTER];
    return is_wanted ? job->watch.fraction : 0;
}

TsPainter *ts_painter_new(void (*receive)(void *owner, const TsPainting *painting), void *owner)
{
    TsPainter *painter = g_new(TsPainter, 1);
    *painter = (TsPainter){receive, owner};
    return painter;
}

void ts_painter_free(TsPainter *painter)
{
    ts_painter_stop(painter);
    commission_clear(&painter->commission);
    g_free(painter);
}
