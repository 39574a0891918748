/* What the dialog is shown of a drawable: copies, which outlive whatever the user does meanwhile.
 */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

#include "ui/subject.h"

/* False if GIMP refuses. The copies are in scratch images. */
bool ts_subject_init(TsSubject *subject, GimpDrawable *drawable);
void ts_subject_clear(TsSubject *subject);
