#include "gegl/status.h"

#include <glib.h>

/* GIMP shows the user this log domain's messages. */
#define SHOWN_DOMAIN "GEGL"

void ts_status_say_unfiltered(const TsSettings *settings, const TsError *reason)
{
    /* A kernel is invalid for most of the time that it is being typed: no pop-up for that. */
    const char *domain = ts_settings_check(settings, NULL) ? SHOWN_DOMAIN : "Tessera";
    g_log(domain, G_LOG_LEVEL_MESSAGE, "Tessera's %s left the pixels unfiltered: %s",
          settings->filter->label, reason->message);
}

void ts_status_say_cpu_took_over(const TsError *reason)
{
    g_log(SHOWN_DOMAIN, G_LOG_LEVEL_MESSAGE, TS_CPU_TOOK_OVER, reason->message);
}
