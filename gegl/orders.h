/* What the plug-in and the module in GIMP's process say to each other: texts, in the properties of
 * two private operations. Their names have the version, so that a plug-in never uses the module of
 * another. */
#pragma once

#include <gegl.h>

#include "engine/engine.h"

/* An effect that changes nothing. Setting its order starts a job on the pixels under it. */
#define TS_START_OPERATION "tessera-private:start-" TESSERA_VERSION
#define TS_START_ORDER "order"
/* Setting this instead, to a procedure, a space and a name, is ts_history_rename. */
#define TS_START_RENAME "rename"
/* False if nothing in GIMP waits for any plug-in's return values, as when a menu has started it. */
#define TS_START_AWAITED "awaited"

/* An effect that has the news of all jobs. Given the owner of one that is done, it takes that job's
 * next result, and shows it in place of the layer. */
#define TS_RESULT_OPERATION "tessera-private:result-" TESSERA_VERSION
#define TS_RESULT_NEWS "news"
#define TS_RESULT_OWNER "owner"

typedef struct {
    int owner;           /* the plug-in's process, which has one job at a time */
    TsSize size;         /* of the layer */
    TsSettings settings; /* without a filter, the result is the whole layer as it is shown */
    GeglRectangle region;
    /* If not 0 there is no result: the layer becomes this companion of the next job, and `region`
     * is its place. */
    int port;
} TsOrder;

char *ts_order_to_text(const TsOrder *order);
/* Refuses nonsense. Otherwise the settings need ts_settings_clear. */
bool ts_order_from_text(const char *text, TsOrder *order);

typedef enum { TS_JOB_RUNNING, TS_JOB_DONE, TS_JOB_FAILED } TsJobState;

typedef struct {
    TsJobState state;
    double fraction;
    TsReport report; /* once it has ended; without the measurements */
} TsNews;

void ts_news_append(GString *text, int owner, const TsNews *news);
/* False if the owner has no job. */
bool ts_news_find(const char *text, int owner, TsNews *news);
