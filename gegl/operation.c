#include "gegl/operation.h"

#include <gegl-plugin.h>

#include "gegl/cached.h"
#include "gegl/properties.h"
#include "gegl/regions.h"
#include "gegl/status.h"
#include "gegl/translation.h"

typedef struct {
    GeglOperationFilter parent;
    TsMemo memo;
    TsCached cached;
    GMutex lock; /* of the rest */
    TsSettings settings;
    TsError complaint; /* the last one made */
} Operation;

typedef struct {
    GeglOperationFilterClass parent;
    const TsFilter *filter;
} OperationClass;

/* The settings and the input at one moment, which another thread's changes leave alone. */
typedef struct {
    TsSettings settings;
    TsRender render;
} Snapshot;

static void snapshot_take(Snapshot *snapshot, GeglOperation *operation)
{
    Operation *self = (Operation *)operation;
    g_mutex_lock(&self->lock);
    snapshot->settings = ts_settings_copy(&self->settings);
    g_mutex_unlock(&self->lock);
    const Babl *format = gegl_operation_get_source_format(operation, "input");
    const GeglRectangle *extent = gegl_operation_source_get_bounding_box(operation, "input");
    snapshot->render = (TsRender){
        .settings = &snapshot->settings,
        .format = format ? format : babl_format("RGBA float"),
        .extent = extent ? *extent : (GeglRectangle){0},
        .memo = &self->memo,
        .route = "operation",
    };
}

static void snapshot_clear(Snapshot *snapshot)
{
    ts_settings_clear(&snapshot->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

static void prepare(GeglOperation *operation)
{
    g_auto(Snapshot) now;
    snapshot_take(&now, operation);
    gegl_operation_set_format(operation, "input", now.render.format);
    gegl_operation_set_format(operation, "output",
                              ts_render_result_format(&now.settings, now.render.format));
}

static GeglRectangle get_reach(GeglOperation *operation, G_GNUC_UNUSED const char *pad,
                               const GeglRectangle *rect)
{
    g_auto(Snapshot) now;
    snapshot_take(&now, operation);
    return ts_region_in_reach(&now.render, *rect);
}

static GeglRectangle get_cached_region(GeglOperation *operation, const GeglRectangle *request)
{
    g_auto(Snapshot) now;
    snapshot_take(&now, operation);
    if (!gegl_rectangle_contains(&now.render.extent, request))
        return *request;
    TsCached *cached = &((Operation *)operation)->cached;
    const Babl *format = gegl_operation_get_format(operation, "output");
    GeglRectangle missing = ts_cached_missing(cached, *request, now.render.extent, format);
    /* GEGL forgets a few pixels more than were spoilt. */
    if (gegl_rectangle_is_empty(&missing))
        return *request;
    return ts_cached_missing(cached, ts_region_worth_computing(&now.render, missing),
                             now.render.extent, format);
}

static void note_spoilt(Operation *self, const GeglRectangle *rect)
{
    ts_memo_forget(&self->memo);
    ts_cached_note_spoilt(&self->cached, rect);
}

/* Every chunk fails for the same reason, which is worth saying once. */
static bool complaint_is_new(Operation *self, const TsError *reason)
{
    g_mutex_lock(&self->lock);
    bool is_new = !g_str_equal(self->complaint.message, reason->message);
    self->complaint = *reason;
    g_mutex_unlock(&self->lock);
    return is_new;
}

/* GEGL shows a failed operation as black, so one that fails passes its input through instead. */
static gboolean process(GeglOperation *operation, GeglBuffer *input, GeglBuffer *output,
                        const GeglRectangle *region, G_GNUC_UNUSED int level)
{
    Operation *self = (Operation *)operation;
    g_auto(Snapshot) now;
    snapshot_take(&now, operation);
    TsRender *render = &now.render;
    if (!gegl_rectangle_intersect(&render->region, region, &render->extent))
        return TRUE;
    render->extent = ts_region_finite_extent(render, render->region);
    render->source = input;
    render->results[0] = output;

    TsReport report;
    if (ts_render(render, &report) != TS_OK) {
        gegl_buffer_copy(input, region, GEGL_ABYSS_NONE, output, region);
        if (complaint_is_new(self, &report.reason))
            ts_status_say_unfiltered(&now.settings, &report.reason);
    } else if (report.tell_user) {
        ts_status_say_cpu_took_over(&report.reason);
    }
    ts_cached_note_done(&self->cached, output, region);
    return TRUE;
}

static void attach(GeglOperation *operation)
{
    GEGL_OPERATION_CLASS(g_type_class_peek(GEGL_TYPE_OPERATION_FILTER))->attach(operation);
    g_signal_connect_object(operation->node, "invalidated", G_CALLBACK(note_spoilt), operation,
                            G_CONNECT_SWAPPED);
}

/* A property's id is its parameter's index plus one. */
static void set_property(GObject *object, guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    Operation *self = (Operation *)object;
    g_mutex_lock(&self->lock);
    TsValue *slot = &self->settings.values[id - 1];
    g_free((char *)slot->text);
    *slot = ts_value_from_gvalue(self->settings.filter->params[id - 1], value);
    g_mutex_unlock(&self->lock);
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    Operation *self = (Operation *)object;
    g_mutex_lock(&self->lock);
    ts_value_to_gvalue(self->settings.filter->params[id - 1], self->settings.values[id - 1], value);
    g_mutex_unlock(&self->lock);
}

static void init(GTypeInstance *instance, gpointer klass)
{
    Operation *self = (Operation *)instance;
    const TsFilter *filter = ((OperationClass *)klass)->filter;
    g_mutex_init(&self->lock);
    ts_cached_init(&self->cached);
    self->settings.filter = filter;
    self->settings.is_live = true;
    for (int index = 0; filter->params[index]; index++) {
        GParamSpec *spec = g_object_class_find_property(klass, filter->params[index]->key);
        if (spec)
            set_property(G_OBJECT(self), index + 1, g_param_spec_get_default_value(spec), spec);
    }
}

static void finalize(GObject *object)
{
    Operation *self = (Operation *)object;
    ts_settings_clear(&self->settings);
    ts_memo_clear(&self->memo);
    ts_cached_clear(&self->cached);
    g_mutex_clear(&self->lock);
    G_OBJECT_CLASS(g_type_class_peek(GEGL_TYPE_OPERATION_FILTER))->finalize(object);
}

static void set_keys(GeglOperationClass *klass, const TsFilter *filter)
{
    static const char *const categories[] = {
        [TS_FAMILY_SMOOTHING] = "blur",
        [TS_FAMILY_GRADIENT] = "edge-detect",
        [TS_FAMILY_DETAIL] = "enhance",
    };
    g_autofree char *name = g_strconcat(TS_OPERATION_PREFIX, filter->name, NULL);
    g_autofree char *title = g_strdup_printf(_("Tessera %s"), _(filter->label));
    g_autofree char *label = g_strconcat(_(filter->label), "…", NULL);
    /* TRANSLATORS: the submenu of the filters that stay editable, as a layer's effects. */
    g_autofree char *menu = g_strconcat("<Image>/Filters/Tessera/", _("Live"), NULL);
    gegl_operation_class_set_key(klass, "name", name);
    gegl_operation_class_set_key(klass, "title", title);
    gegl_operation_class_set_key(klass, "description", _(filter->purpose));
    gegl_operation_class_set_key(klass, "categories", categories[filter->family]);
    gegl_operation_class_set_key(klass, "license", "GPL3+");
    gegl_operation_class_set_key(klass, "gimp:menu-path", menu);
    gegl_operation_class_set_key(klass, "gimp:menu-label", label);
}

static void class_init(gpointer klass, gpointer data)
{
    const TsFilter *filter = data;
    ((OperationClass *)klass)->filter = filter;

    GObjectClass *object = klass;
    object->set_property = set_property;
    object->get_property = get_property;
    object->finalize = finalize;
    for (int index = 0; filter->params[index]; index++)
        if (!filter->params[index]->needs_layers)
            g_object_class_install_property(object, index + 1,
                                            ts_param_spec_new(filter, filter->params[index]));

    GeglOperationClass *operation = klass;
    operation->attach = attach;
    operation->prepare = prepare;
    operation->get_required_for_output = get_reach;
    operation->get_invalidated_by_change = get_reach;
    operation->get_cached_region = get_cached_region;
    operation->threaded = FALSE; /* the engine shares the work out itself */
    ((GeglOperationFilterClass *)klass)->process = process;
    set_keys(operation, filter);
}

void ts_operation_register(const TsFilter *filter)
{
    g_autofree char *name = g_strconcat("Tessera-", filter->name, "-operation", NULL);
    GTypeInfo info = {
        .class_size = sizeof(OperationClass),
        .class_init = class_init,
        .class_data = filter,
        .instance_size = sizeof(Operation),
        .instance_init = init,
    };
    g_type_register_static(GEGL_TYPE_OPERATION_FILTER, name, &info, 0);
}
