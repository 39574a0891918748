#include "bin/progress.h"

#include <stdio.h>
#include <unistd.h>

/* It has no file name, so that it never wraps. */
static void show_status(const TsProgress *progress)
{
    enum { BAR = 30 };
    guint total = progress->batch->inputs->len;
    if (!isatty(STDERR_FILENO) || !total)
        return;
    g_autofree char *bar = g_strnfill((gsize)progress->done * BAR / total, '#');
    fprintf(stderr, "\r[%-*s] %u of %u", BAR, bar, progress->done, total);
}

static void clear_status(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

TsProgress ts_progress_begin(const TsBatch *batch)
{
    TsProgress progress = {batch, .counts[TS_FILE_SKIPPED] = batch->existing};
    show_status(&progress);
    return progress;
}

void ts_progress_listen(TsEvent event, const char *text, void *context)
{
    TsProgress *progress = context;
    if (event == TS_EVENT_FACT || progress->done == progress->batch->inputs->len)
        return;
    if (*text) {
        clear_status();
        fprintf(stderr, "tessera: %s: %s%s\n",
                (char *)progress->batch->inputs->pdata[progress->done],
                event == TS_EVENT_NONE ? "warning: " : "", text);
    }
    if (event != TS_EVENT_NONE) {
        progress->counts[event - TS_EVENT_WRITTEN]++;
        progress->done++;
    }
    show_status(progress);
}

void ts_progress_end(const TsProgress *progress, const GError *failure)
{
    const GPtrArray *inputs = progress->batch->inputs;
    const int *counts = progress->counts;
    clear_status();
    if (failure)
        fprintf(stderr, "tessera: %s\n", failure->message);
    if (progress->done < inputs->len)
        fprintf(stderr, "tessera: %u not done, from %s on\n", inputs->len - progress->done,
                (char *)inputs->pdata[progress->done]);
    if (!isatty(STDERR_FILENO) && !counts[TS_FILE_SKIPPED] && !counts[TS_FILE_FAILED])
        return;
    fprintf(stderr, "tessera: %d written", counts[TS_FILE_WRITTEN]);
    if (counts[TS_FILE_SKIPPED])
        fprintf(stderr, ", %d already there (--force overwrites)", counts[TS_FILE_SKIPPED]);
    if (counts[TS_FILE_FAILED])
        fprintf(stderr, ", %d failed", counts[TS_FILE_FAILED]);
    fputc('\n', stderr);
}
