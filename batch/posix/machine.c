#include "batch/posix/machine.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

/* The files of a control group, in version 2 and version 1. */
typedef struct {
    const char *listed_as, *mount;
    const char *limit, *usage, *cache_key;
} MemoryFiles;

static const MemoryFiles memory_files[] = {
    {"", "", "memory.max", "memory.current", "^(?:in)?active_file "},
    {"memory", "memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "^total_(?:in)?active_file "},
};

typedef struct {
    const char *listed_as, *mount;
    const char *quota, *period, *before_period;
} ProcessorFiles;

static const ProcessorFiles processor_files[] = {
    {"", "", "cpu.max", "cpu.max", " "},
    {"cpu", "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", "^"},
};

static GMatchInfo *match_in(const char *folder, const char *name, const char *pattern, char **text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, g_file_get_contents(path, text, NULL, NULL) ? *text : "", 0, &match);
    return match;
}

/* The sum of the numbers that follow a pattern in a file. NaN if there is none, as for "max". */
static double number_in(const char *folder, const char *name, const char *before)
{
    g_autofree char *pattern = g_strconcat(before, "(\\d+)", NULL), *text = NULL;
    g_autoptr(GMatchInfo) match = match_in(folder, name, pattern, &text);
    double sum = g_match_info_matches(match) ? 0 : NAN;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        sum += g_ascii_strtod(digits, NULL);
    }
    return sum;
}

/* The folders of this process's group and of those above it, whose limits hold as well. */
static GStrv groups(const char *root, const char *listed_as, const char *mount)
{
    g_autofree char *pattern = g_strdup_printf("^\\d+:(?:\\w+,)*%s(?:,\\w+)*:(/.*)", listed_as);
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = match_in(root, "proc/self/cgroup", pattern, &text);
    g_autofree char *group = g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    for (char *end = group ? group + strlen(group) : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(root, "sys/fs/cgroup", mount, group, NULL);
        g_strv_builder_add(folders, folder);
    }
    return g_strv_builder_end(folders);
}

/* Here and below, fmin and fmax pass over NaN. The cache of files gives way on demand. */
static double free_in_groups(const char *root, const MemoryFiles *files)
{
    g_auto(GStrv) folders = groups(root, files->listed_as, files->mount);
    double least = INFINITY;
    for (char **folder = folders; *folder; folder++) {
        double cache = fmax(number_in(*folder, "memory.stat", files->cache_key), 0);
        double used = fmax(number_in(*folder, files->usage, "^") - cache, 0);
        least = fmin(least, number_in(*folder, files->limit, "^") - used);
    }
    return fmax(least, 0);
}

static double cores_in_groups(const char *root, const ProcessorFiles *files)
{
    g_auto(GStrv) folders = groups(root, files->listed_as, files->mount);
    double least = INFINITY;
    for (char **folder = folders; *folder; folder++)
        least = fmin(least, number_in(*folder, files->quota, "^") /
                                number_in(*folder, files->period, files->before_period));
    return least;
}

TsMachine ts_machine_read_under(const char *root)
{
    double cores = g_get_num_processors();
    double bytes = 1024 * number_in(root, "proc/meminfo", "^MemAvailable: *");
    for (size_t version = 0; version < G_N_ELEMENTS(memory_files); version++) {
        cores = fmin(cores, cores_in_groups(root, &processor_files[version]));
        bytes = fmin(bytes, free_in_groups(root, &memory_files[version]));
    }
    return (TsMachine){MAX((int)ceil(cores), 1), bytes};
}

TsMachine ts_machine_read(void)
{
    return ts_machine_read_under("/");
}
