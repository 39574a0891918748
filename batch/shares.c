#include "batch/shares.h"

#include <glib/gstdio.h>
#include <math.h>

#include "batch/file_types.h"
#include "batch/gpu_memory.h"
#include "core/sharing.h"

#define BUDGET_VARIABLE "TESSERA_MEMORY_MB"

static const double megabyte = 1 << 20;
/* GIMP, its plug-ins and the engine's budget; and on the card, a CUDA context. */
static const double job_megabytes = 500, context_megabytes = 600, usual_budget_megabytes = 400;
/* Below this, tiles are too small to be quick. */
static const double least_budget_megabytes = 64;
/* Rough figures, which only keep a GIMP from being started for less work than its start. */
static const double start_seconds = 1, file_seconds = 0.15, pixel_bytes_per_second = 50e6;
/* The source, the result and the exporter's copy, and the loader's cache. */
static const double copies = 4;

/* A guess, since only GIMP will open the file. */
static double pixel_bytes(const char *path)
{
    static const char *const lossy[] = {"avif", "heic", "jpeg", "jpg", "jxl", "webp", NULL};
    g_autofree char *extension = g_ascii_strdown(ts_path_extension(path), -1);
    GStatBuf file;
    if (g_stat(path, &file) != 0)
        return 0;
    return (double)file.st_size * (g_strv_contains(lossy, extension) ? 25 : 2);
}

/* 0 unless it is set and valid: the engine refuses the rest. */
static double users_budget_megabytes(void)
{
    const char *text = g_getenv(BUDGET_VARIABLE);
    guint64 megabytes = 0;
    if (text)
        g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &megabytes, NULL);
    return (double)megabytes;
}

static double jobs_that_pay(const TsBatch *batch, TsMachine machine)
{
    double seconds = 0, largest = 0;
    for (guint index = 0; index < batch->inputs->len; index++) {
        double bytes = pixel_bytes(batch->inputs->pdata[index]);
        seconds += file_seconds + bytes / pixel_bytes_per_second;
        largest = fmax(largest, bytes);
    }
    double jobs = fmin(machine.cores, ceil(seconds / start_seconds));
    if (users_budget_megabytes())
        jobs = fmin(jobs, users_budget_megabytes() / least_budget_megabytes);
    return fmin(jobs, machine.free_bytes / (job_megabytes * megabyte + copies * largest));
}

static bool insists_on_gpu(const TsRecipe *recipe)
{
    bool by_default = g_strcmp0(g_getenv("TESSERA_BACKEND"), "cuda") == 0;
    for (const TsSettings *step = recipe->steps; step < recipe->steps + recipe->count; step++) {
        TsBackendChoice asked = ts_get_int(step, "backend");
        if (asked == TS_BACKEND_CUDA || (asked == TS_BACKEND_AUTO && by_default))
            return true;
    }
    return false;
}

static int jobs_on_gpu(int jobs)
{
    double budget = fmax(users_budget_megabytes() / jobs, usual_budget_megabytes);
    double fitting = ts_free_gpu_bytes() / ((context_megabytes + budget) * megabyte);
    return (int)CLAMP(fitting, 1, jobs);
}

TsShares ts_shares_choose(const TsBatch *batch, TsMachine machine)
{
    double wanted = batch->jobs ? batch->jobs : jobs_that_pay(batch, machine);
    int jobs = (int)fmax(fmin(wanted, MIN(batch->inputs->len, TS_MAX_JOBS)), 1);
    int gpu_jobs = jobs > 1 ? jobs_on_gpu(jobs) : 1;
    if (insists_on_gpu(batch->recipe))
        jobs = gpu_jobs;
    return (TsShares){jobs, gpu_jobs, machine.free_bytes / jobs};
}

static void set_number(GStrv *environment, const char *variable, double number)
{
    g_autofree char *text = g_strdup_printf("%d", (int)CLAMP(number, 1, G_MAXINT));
    *environment = g_environ_setenv(*environment, variable, text, TRUE);
}

GStrv ts_shares_environment(TsShares shares, int job)
{
    GStrv environment = g_get_environ();
    if (shares.jobs == 1)
        return environment;
    set_number(&environment, TS_JOBS_VARIABLE, shares.jobs);
    /* If the guess of a picture's size was wrong, GIMP swaps rather than being killed. */
    set_number(&environment, TS_CACHE_VARIABLE, fmax(shares.free_bytes / 2 / megabyte, 256));
    if (users_budget_megabytes())
        set_number(&environment, BUDGET_VARIABLE, users_budget_megabytes() / shares.jobs);
    if (job < shares.gpu_jobs)
        return environment;
    /* No such card; on Windows an empty variable counts as none. */
    return g_environ_setenv(environment, "CUDA_VISIBLE_DEVICES", "-1", TRUE);
}
