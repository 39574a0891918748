#define _GNU_SOURCE /* NOLINT: dladdr */
#include "os/processes.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define HARMLESS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-"

int ts_process_id(void)
{
    return getpid();
}

bool ts_process_has_ended(int id)
{
    return kill(id, 0) != 0 && errno == ESRCH;
}

size_t ts_process_memory_limit(void)
{
    struct rlimit addresses, data;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    rlim_t least = MIN(addresses.rlim_cur, data.rlim_cur);
    return least == RLIM_INFINITY ? 0 : least;
}

char *ts_file_of_function(void (*function)(void))
{
    Dl_info info;
    return dladdr((void *)function, &info) ? g_strdup(info.dli_fname) : NULL;
}

char *ts_shell_word(const char *word)
{
    bool is_plain = *word && !word[strspn(word, HARMLESS)];
    return is_plain ? g_strdup(word) : g_shell_quote(word);
}
