/* The dialog: a choice of filter and its controls, beside a preview. */
#pragma once

#include "core/filter.h"
#include "ui/subject.h"

/* Offers one filter for each of `count` settings, which give its starting values, and opens at
 * the one with index `first`. Returns false if the user cancels; otherwise `chosen` is valid, and
 * needs ts_settings_clear. */
bool ts_dialog_run(const TsSubject *subject, const TsSettings *settings, int count, int first,
                   TsSettings *chosen);
