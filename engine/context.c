#include "engine/context.h"

#include <math.h>
#include <string.h>

#include "cpu_fallback/cpu.h"
#include "gpu/gpu.h"

void ts_context_init_with(TsContext *context, const TsBackend *const *backends)
{
    *context = (TsContext){.threads = ts_usable_cores(), .lock = TS_UNLOCKED};
    for (; *backends; backends++)
        context->backends[context->backend_count++] = *backends;
}

void ts_context_init(TsContext *context)
{
    const TsBackend *gpu = ts_gpu_new(), *cpu = ts_cpu_backends()[0];
    ts_context_init_with(context, gpu ? (const TsBackend *[]){gpu, cpu, NULL}
                                      : (const TsBackend *[]){cpu, NULL});
}

bool ts_context_start_devices(const TsContext *context, TsError *error)
{
    bool any = false;
    for (int index = 0; index < context->backend_count - 1; index++)
        any |= context->backends[index]->device_calls->start(context->backends[index], error);
    return any;
}

const TsBackend *ts_context_fallback(const TsContext *context)
{
    return context->backends[context->backend_count - 1];
}

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

void ts_context_recall(TsContext *context, int backend, const TsLearned *learned)
{
    bool sound = within(learned->speed.computing, 1e-3, 1e3) &&
                 within(learned->speed.link_bytes_per_second, 1e8, 1e13) &&
                 within(learned->start_seconds, 0, 60);
    for (int kind = 0; kind < TS_STAGE_KINDS; kind++)
        sound &= within(learned->log_corrections[kind], -5, 5);
    ts_lock(&context->lock);
    if (sound)
        context->learned[backend] = *learned;
    ts_unlock(&context->lock);
}

bool ts_context_take_news(TsContext *context, TsLearned learned[TS_MAX_BACKENDS])
{
    const double worth_saving = 0.25;
    ts_lock(&context->lock);
    bool is_news = fabs(context->unsaved_learning) >= worth_saving;
    if (is_news) {
        memcpy(learned, context->learned, sizeof context->learned);
        context->unsaved_learning = 0;
    }
    ts_unlock(&context->lock);
    return is_news;
}

bool ts_context_reason_is_news(TsContext *context, const TsError *reason)
{
    bool is_news = true;
    ts_lock(&context->lock);
    for (int index = 0; index < TS_REASONS_REMEMBERED; index++)
        is_news = is_news && strcmp(context->reasons_heard[index].message, reason->message) != 0;
    if (is_news)
        context->reasons_heard[context->reason_count++ % TS_REASONS_REMEMBERED] = *reason;
    ts_unlock(&context->lock);
    return is_news;
}
