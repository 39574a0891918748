#include "batch/contents/contents.h"

void ts_contents_clear(TsContents *contents)
{
    g_clear_pointer(&contents->faults.profile, g_bytes_unref);
    g_clear_pointer(&contents->texts, g_hash_table_unref);
    g_clear_pointer(&contents->comment, g_free);
    g_autoptr(GString) losses = g_steal_pointer(&contents->losses);
    g_autoptr(GString) native = g_steal_pointer(&contents->native);
}
