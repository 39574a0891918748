/* What a user asks of GIMP: steps, where their pixels come from, and where they go. */
#pragma once

#include "core/filter.h"

typedef enum { TS_SOURCE_DRAWABLE, TS_SOURCE_VISIBLE } TsSource;
typedef enum {
    TS_RESULT_LAYER,
    TS_RESULT_MASKED_LAYER,
    TS_RESULT_EFFECT,
    TS_RESULT_IN_PLACE,
} TsResult;

/* Each step filters the whole result of the one before, and the selection applies at the end. */
typedef struct {
    const TsSettings *steps;
    int count; /* at most TS_MAX_RECIPE_STEPS */
    TsSource source;
    TsResult result;
} TsTask;

extern const TsParam ts_source_param, ts_result_param;

/* A procedure's arguments, in their order. Ends with NULL. */
typedef struct {
    const TsParam *params[TS_MAX_PARAMS + 3];
} TsArguments;

TsArguments ts_arguments_of(const TsFilter *filter);

/* What decides whether a task suits some drawables. All of them are layers, or not; the other
 * facts hold if they do for any one. */
typedef struct {
    bool is_layer;
    bool is_grey;
    bool has_selection;
    bool is_selection;
    bool is_locked;
    bool is_derived;   /* GIMP draws it from something else: a group's layers, or text */
    bool has_effects;  /* so a further one is given linear light, as a group's first is */
    bool lacks_module; /* GIMP has not loaded the operations */
    TsLight light;     /* the other name of a layer's stored numbers, if they have one */
} TsTarget;

/* Whether it becomes of the drawables themselves, and makes no layer. */
bool ts_task_changes_source(const TsTask *task);

/* Whether the step makes colour of grey. */
bool ts_step_gains_colour(const TsSettings *step);

/* Refuses a combination that cannot work, whatever the steps' values. The reason is a sentence of
 * the catalogue, for the caller to translate. A task that makes layers suits any target. */
bool ts_task_check(const TsTask *task, const TsTarget *target, TsError *error);
