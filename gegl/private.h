/* Operations that the plug-in may use as effects, and that GIMP lists nowhere. */
#pragma once

#include <glib-object.h>

/* Registers a subclass of GeglOperationFilter, to be asked for by `name`. */
void ts_private_operation_register(const char *name, const GTypeInfo *info);

/* Whether some copy of the module has done so. */
gboolean ts_private_operation_exists(const char *name);
