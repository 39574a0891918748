/* A file's comment and its texts with keywords, which become tags where they have no place of
 * their own. */
#pragma once

#include "plugin/files/output.h"
#include "plugin/files/picture.h"

/* The comment that is not also a tag, or NULL. */
char *ts_texts_read_comment(const TsFilePicture *picture, GimpMetadata *tags);

/* Leaves the comment, there and in the image, only if the output has a place for one. */
void ts_texts_fit(char **comment, GimpMetadata *tags, const TsFilePicture *picture,
                  const TsOutputFile *output);
