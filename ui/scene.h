/* A subject, with all that the preview keeps about it while the dialog is open. */
#pragma once

#include "ui/pipeline.h"
#include "ui/range.h"
#include "ui/subject.h"

typedef struct {
    TsSubject subject;
    GHashTable *maps; /* TsCompanions, by their drawables' numbers */
    /* These are the painter's while it works. */
    TsPipeline *pipeline;
    TsRange range;
    bool has_range;
} TsScene;

/* Keeps its own references to the subject's buffers. */
TsScene *ts_scene_new(const TsSubject *subject);
void ts_scene_free(TsScene *scene);

/* The scene of the image as it looks. Talks to GIMP. */
TsScene *ts_scene_new_visible(const TsSubject *subject, TsError *error);

/* Whether ts_scene_steps would talk to GIMP. */
bool ts_scene_lacks_maps(const TsScene *scene, const TsSettings *settings, int count);

/* TsPipelineSteps with copies of the settings. If one is invalid or lacks its map, `error` says so,
 * and otherwise stays as it is. */
GArray *ts_scene_steps(TsScene *scene, const TsSettings *settings, int count, TsError *error);
