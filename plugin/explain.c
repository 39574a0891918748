#include "plugin/explain.h"

#include "batch/wire.h"
#include "core/planning.h"
#include "engine/explain.h"
#include "gegl/context.h"

static const TsLayer photograph = {6000, 4000, {TS_U8, 3, TS_CURVE_SRGB}};

static bool explain(const TsSettings *step, GString *text, GError **error)
{
    g_autofree TsPlan *plan = g_new(TsPlan, 1);
    TsError reason;
    if (!ts_plan_filter(step, photograph, plan, &reason))
        return ts_refuse(error, "%s", reason.message);
    TsJob job = {plan, ts_layer_rect(photograph), .backend = ts_get_int(step, "backend")};
    g_autofree TsExplanation *explanation = g_new0(TsExplanation, 1);
    ts_engine_explain(ts_process_context(), &job, explanation);
    g_string_append_printf(text, "\n%s\n%s", step->filter->name, explanation->text);
    return true;
}

bool ts_explain_send(const TsRecipe *recipe, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "On a layer of %dx%d, in 8-bit RGB:\n", photograph.width,
                    photograph.height);
    ts_context_start_devices(ts_process_context(), NULL); /* as for all but the first file */
    bool explained = true;
    for (int index = 0; explained && index < recipe->count; index++)
        explained = explain(&recipe->steps[index], text, error);
    if (explained)
        ts_event_send(TS_EVENT_FACT, g_strchomp(text->str));
    return explained;
}
