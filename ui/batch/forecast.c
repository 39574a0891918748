#include "ui/batch/forecast.h"

#include "gegl/translation.h"

enum { TYPING_PAUSE_MS = 200 };

struct TsForecast {
    GtkWidget *notice;
    TsErrand *errand; /* which waits for the timer */
    guint timer;
    GCancellable *stop; /* of the latest search */
};

static char *describe(const TsBatch *batch)
{
    int replaced = 0;
    for (guint index = 0; index < batch->outputs->len; index++)
        replaced += g_file_test(batch->outputs->pdata[index], G_FILE_TEST_EXISTS);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Files to write: %u."), batch->inputs->len);
    if (replaced)
        g_string_append_printf(g_string_append_c(text, ' '), _("Overwritten by them: %d."),
                               replaced);
    if (batch->existing)
        g_string_append_printf(g_string_append_c(text, ' '), _("Already there: %d."),
                               batch->existing);
    return g_string_free(text, FALSE);
}

static void search(GTask *task, G_GNUC_UNUSED void *source, void *errand,
                   G_GNUC_UNUSED GCancellable *cancellable)
{
    TsRequest request = ((const TsErrand *)errand)->request;
    request.dry_run = true;
    GError *error = NULL;
    g_autoptr(TsBatch) batch = ts_batch_plan(&request, &error);
    if (batch)
        g_task_return_pointer(task, describe(batch), g_free);
    else
        g_task_return_error(task, error);
}

static void show(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    const TsForecast *forecast = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_task_propagate_pointer(G_TASK(result), &error);
    if (text)
        ts_notice_inform(forecast->notice, text);
    else
        ts_notice_warn(forecast->notice, error->message);
}

static void start(void *data)
{
    TsForecast *forecast = data;
    forecast->timer = 0;
    forecast->stop = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, forecast->stop, show, forecast);
    g_task_set_task_data(task, g_steal_pointer(&forecast->errand), (GDestroyNotify)ts_errand_free);
    g_task_run_in_thread(task, search);
}

static void abandon(TsForecast *forecast)
{
    g_clear_handle_id(&forecast->timer, g_source_remove);
    g_clear_pointer(&forecast->errand, ts_errand_free);
    g_cancellable_cancel(forecast->stop);
    g_clear_object(&forecast->stop);
}

void ts_forecast_make(TsForecast *forecast, TsErrand *errand)
{
    abandon(forecast);
    ts_notice_inform(forecast->notice, _("Counting the pictures…"));
    forecast->errand = errand;
    forecast->timer = g_timeout_add_once(TYPING_PAUSE_MS, start, forecast);
}

void ts_forecast_object(TsForecast *forecast, const char *obstacle)
{
    abandon(forecast);
    ts_notice_warn(forecast->notice, obstacle);
}

static void free_forecast(void *forecast)
{
    abandon(forecast);
    g_free(forecast);
}

TsForecast *ts_forecast_new(void)
{
    TsForecast *forecast = g_new(TsForecast, 1);
    *forecast = (TsForecast){ts_notice_new()};
    g_object_set_data_full(G_OBJECT(forecast->notice), "tessera-forecast", forecast, free_forecast);
    return forecast;
}

GtkWidget *ts_forecast_widget(const TsForecast *forecast)
{
    return forecast->notice;
}
