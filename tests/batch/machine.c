/* The limits of control groups, in made-up trees of proc and sys. */
#include "batch/posix/machine.h"

#include <glib.h>
#include <math.h>

typedef struct {
    const char *path, *text;
} File;

#define MEMINFO {"proc/meminfo", "MemTotal: 9000 kB\nMemFree: 1 kB\nMemAvailable:    8000 kB\n"}

static TsMachine machine_of(const File *files)
{
    const char *root = g_get_home_dir();
    for (; files->path; files++) {
        g_autofree char *path = g_build_filename(root, files->path, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0700);
        g_assert_true(g_file_set_contents(path, files->text, -1, NULL));
    }
    return ts_machine_read_under(root);
}

static void test_unknown(void)
{
    TsMachine machine = machine_of((File[]){{0}});
    g_assert_cmpint(machine.cores, ==, g_get_num_processors());
    g_assert_true(isinf(machine.free_bytes));
}

static void test_no_limits(void)
{
    TsMachine machine = machine_of((File[]){MEMINFO,
                                            {"proc/self/cgroup", "1:cpu:/\n0::/\n"},
                                            {"sys/fs/cgroup/memory.max", "max\n"},
                                            {"sys/fs/cgroup/cpu.max", "max 100000\n"},
                                            {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                                            {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                                            {0}});
    g_assert_cmpint(machine.cores, ==, g_get_num_processors());
    g_assert_cmpfloat(machine.free_bytes, ==, 8000 * 1024);
}

static void test_a_parents_limits(void)
{
    TsMachine machine = machine_of(
        (File[]){MEMINFO,
                 {"proc/self/cgroup", "0::/a/b\n"},
                 {"sys/fs/cgroup/a/b/memory.max", "900000\n"},
                 {"sys/fs/cgroup/a/memory.max", "5000\n"},
                 {"sys/fs/cgroup/a/memory.current", "3000\n"},
                 {"sys/fs/cgroup/a/memory.stat", "file 9\ninactive_file 500\nactive_file 200\n"},
                 {"sys/fs/cgroup/a/cpu.max", "50000 100000\n"},
                 {0}});
    g_assert_cmpint(machine.cores, ==, 1);
    g_assert_cmpfloat(machine.free_bytes, ==, 2700);
}

/* It sees its own group at the top, under another name. */
static void test_a_container_of_version_1(void)
{
    TsMachine machine = machine_of(
        (File[]){MEMINFO,
                 {"proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n"},
                 {"sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"},
                 {"sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n"},
                 {"sys/fs/cgroup/memory/memory.stat", "active_file 1\ntotal_active_file 200\n"},
                 {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n"},
                 {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                 {0}});
    g_assert_cmpint(machine.cores, ==, 1);
    g_assert_cmpfloat(machine.free_bytes, ==, 2200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/machine/unknown", test_unknown);
    g_test_add_func("/machine/no-limits", test_no_limits);
    g_test_add_func("/machine/a-parents-limits", test_a_parents_limits);
    g_test_add_func("/machine/a-container-of-version-1", test_a_container_of_version_1);
    return g_test_run();
}
