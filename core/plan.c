#include "core/plan.h"

#include <math.h>

#include "core/resample.h"

void ts_plan_begin(TsPlan *plan, TsLayer source, TsBorder border, TsTransfer transfer)
{
    plan->source = source;
    plan->border = border;
    plan->load = (TsLoad){.transfer = transfer, .premultiply = true};
    plan->stage_count = plan->pass_count = 0;
}

TsStage *ts_plan_add(TsPlan *plan, TsStage stage)
{
    TsStage *added = &plan->stages[plan->stage_count];
    bool first = plan->stage_count++ == 0;
    stage.load = first ? plan->load : (TsLoad){0};
    int channels =
        ts_working_channels(stage.load, first ? plan->source.format : added[-1].output_format);
    if (stage.kind == TS_STAGE_GRADIENT && stage.gradient.component == TS_GRADIENT_NORMAL)
        channels = 3;
    stage.finish = (TsFinish){.kind = TS_FINISH_PLANE};
    stage.output_format = (TsFormat){.sample = TS_F32, .channels = channels};
    *added = stage;
    return added;
}

TsPass *ts_plan_end_pass(TsPlan *plan, int width, int height)
{
    TsPass *pass = &plan->passes[plan->pass_count];
    const TsStage *first =
        plan->pass_count++ ? pass[-1].stages + pass[-1].stage_count : plan->stages;
    const TsStage *end = plan->stages + plan->stage_count;
    *pass = (TsPass){
        .stages = first,
        .stage_count = (int)(end - first),
        .output = {width, height, end[-1].output_format},
    };
    return pass;
}

void ts_plan_finish(TsPlan *plan, TsFinish finish)
{
    TsStage *last = &plan->stages[plan->stage_count - 1];
    TsFormat format = plan->source.format;
    if (format.channels < 3 && last->output_format.channels >= 3)
        format.channels += 2;
    finish.transfer = plan->load.transfer;
    last->finish = finish;
    last->output_format = format;
    ts_plan_end_pass(plan, plan->source.width, plan->source.height);
}

TsFormat ts_plan_result_format(const TsPlan *plan)
{
    return plan->stages[plan->stage_count - 1].output_format;
}

bool ts_plan_keeps_wide_samples(const TsPlan *plan)
{
    const TsStage *stage = plan->stages;
    return stage->kind == TS_STAGE_MEDIAN ||
           (stage->kind == TS_STAGE_BINOMIAL && stage->load.transfer == TS_TRANSFER_NONE);
}

/* Adds a stage's reach along one axis, where `scale` is the layer's pixels per input pixel. */
static void extend_reach(double *reach, double *scale, int stage_reach, const TsResampleAxis *axis)
{
    *reach += stage_reach * *scale;
    if (axis && axis->step != 1) {
        *reach += (ts_resample_tap_count(*axis) / 2.0 + 0.5) * *scale;
        *scale *= axis->step;
    }
}

void ts_plan_reach(const TsPlan *plan, int *reach_x, int *reach_y)
{
    double x = 0, y = 0, scale_x = 1, scale_y = 1;
    for (const TsStage *stage = plan->stages; stage < plan->stages + plan->stage_count; stage++) {
        bool resamples = stage->kind == TS_STAGE_RESAMPLE;
        extend_reach(&x, &scale_x, stage->reach_x, resamples ? &stage->resample.x : NULL);
        extend_reach(&y, &scale_y, stage->reach_y, resamples ? &stage->resample.y : NULL);
    }
    for (int pass = 0; pass < plan->pass_count; pass++)
        if (plan->passes[pass].whole_grid)
            x = y = TS_REACH_UNBOUNDED;
    *reach_x = (int)ceil(x);
    *reach_y = (int)ceil(y);
}

TsRect ts_pass_input_rect(const TsPass *pass, TsRect output)
{
    for (int stage = pass->stage_count - 1; stage >= 0; stage--)
        output = ts_stage_input_rect(&pass->stages[stage], output);
    return output;
}
