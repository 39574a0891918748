/* A filter's parameters as GObject properties, named by their keys. */
#pragma once

#include <glib-object.h>

#include "core/filter.h"

/* A property of an operation, with GEGL's slider hints. A choice becomes an enum. Floating. */
GParamSpec *ts_param_spec_new(const TsFilter *filter, const TsParam *param);

/* Settings that own their texts. */
TsSettings ts_settings_copy(const TsSettings *settings);
void ts_settings_clear(TsSettings *settings);

bool ts_settings_equal(const TsSettings *a, const TsSettings *b);

/* Reads an operation or a procedure's config, in which a choice is an enum or a string with its
 * key. The result is unchecked, and needs ts_settings_clear. */
TsSettings ts_settings_from_object(const TsFilter *filter, GObject *object);

/* The reverse, but for a map: only GIMP can find its drawable. An operation takes what it has. */
void ts_settings_to_object(const TsSettings *settings, GObject *object);

/* The label without its mnemonic. Free it. */
char *ts_param_plain_label(const TsParam *param);

/* One value of the same. A text is copied in both directions. */
TsValue ts_value_from_gvalue(const TsParam *param, const GValue *value);
void ts_value_to_gvalue(const TsParam *param, TsValue from, GValue *value);
TsValue ts_value_from_object(const TsParam *param, GObject *object);
void ts_value_to_object(const TsParam *param, TsValue from, GObject *object);
