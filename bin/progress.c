#include "bin/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "batch/shares.h"

enum { BAR = 30, LONGEST_STATUS = BAR + 25 };

/* It has no file name, so that it never wraps. */
static void show_status(const TsProgress *progress)
{
    guint total = progress->batch->inputs->len;
    if (!isatty(STDERR_FILENO) || !total)
        return;
    g_autofree char *bar = g_strnfill((gsize)progress->done * BAR / total, '#');
    fprintf(stderr, "\r[%-*s] %u of %u", BAR, bar, progress->done, total);
}

static void clear_status(void)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%*s\r", LONGEST_STATUS, "");
}

static void hear(const TsFileReport *report, void *context)
{
    TsProgress *progress = context;
    const char *input = progress->batch->inputs->pdata[report->index];
    progress->counts[report->outcome]++;
    progress->first_undone += report->index == progress->first_undone;
    if (report->warning || report->failure)
        clear_status();
    if (report->warning)
        fprintf(stderr, "tessera: %s: warning: %s\n", input, report->warning);
    if (report->failure)
        fprintf(stderr, "tessera: %s: %s\n", input, report->failure);
}

static void count(guint done, void *context)
{
    TsProgress *progress = context;
    progress->done = done;
    show_status(progress);
}

TsAudience ts_progress_begin(TsProgress *progress, const TsBatch *batch)
{
    *progress = (TsProgress){batch, .counts[TS_FILE_SKIPPED] = batch->existing};
    show_status(progress);
    return (TsAudience){hear, count, progress};
}

static void end_summary(int skipped, int failed)
{
    if (skipped)
        fprintf(stderr, ", %d already there (--force overwrites)", skipped);
    if (failed)
        fprintf(stderr, ", %d failed", failed);
    fputc('\n', stderr);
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
                (char *)inputs->pdata[progress->first_undone]);
    if (!isatty(STDERR_FILENO) && !counts[TS_FILE_SKIPPED] && !counts[TS_FILE_FAILED])
        return;
    fprintf(stderr, "tessera: %d written", counts[TS_FILE_WRITTEN]);
    end_summary(counts[TS_FILE_SKIPPED], counts[TS_FILE_FAILED]);
}

void ts_progress_foretell(const TsBatch *batch)
{
    g_autofree char *listing = ts_batch_listing(batch);
    fputs(listing, stdout);
    fflush(stdout);
    fprintf(stderr, "tessera: %u would be written", batch->inputs->len);
    if (batch->inputs->len)
        fprintf(stderr, ", %d at a time", ts_shares_choose(batch, ts_machine_read()).jobs);
    end_summary(batch->existing, 0);
}
