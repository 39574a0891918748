#include "plugin/batch_run.h"

#include "batch/crew.h"
#include "plugin/batch_file.h"

static void run_file(const TsBatch *batch, guint index, const TsAudience *audience)
{
    g_autofree char *warning = NULL;
    g_autoptr(GError) reason = NULL;
    TsFileOutcome outcome = ts_batch_file(batch, index, &warning, &reason);
    audience->hear(&(TsFileReport){index, outcome, warning, reason ? reason->message : NULL},
                   audience->context);
    if (audience->count)
        audience->count(index + 1, audience->context);
}

bool ts_batch_run(const TsBatch *batch, const TsAudience *audience, GError **error)
{
    if (batch->jobs != 1)
        return ts_crew_run(batch, audience, error);
    for (guint index = 0; index < batch->inputs->len; index++) {
        while (g_main_context_pending(NULL))
            g_main_context_iteration(NULL, FALSE);
        if (!g_cancellable_is_cancelled(audience->stop))
            run_file(batch, index, audience);
    }
    return true;
}
