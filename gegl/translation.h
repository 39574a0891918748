/* Tessera's gettext domain. The module runs in GIMP's process, whose default domain is GIMP's. */
#pragma once

#include "core/filter.h" /* N_ */

/* In UTF-8, and never to be freed. */
const char *ts_translate(const char *text) __attribute__((format_arg(1)));

#define _(text) ts_translate(text) /* NOLINT(bugprone-reserved-identifier) */
