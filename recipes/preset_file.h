/* The file of a user's own presets. It is changed by splicing, so that all else keeps its bytes. */
#pragma once

#include "recipes/refusal.h"

/* Its texts are valid UTF-8. */
typedef struct {
    const char *name;   /* without one, the start of its line */
    const char *recipe; /* as yet unchecked */
    const char *flaw;   /* NULL if it is a name of its own and a text */
    int line;
    gsize start, name_end, end; /* in the file's bytes; a missing name ends at the start */
    char open_quote;            /* at its end, or 0 */
} TsEntry;

typedef struct {
    char *path; /* NULL without a profile */
    GString *bytes;
    char *trouble; /* why it could not be read; a missing file is just empty */
    GPtrArray *entries;
    GHashTable *by_key; /* the first entry of each name */
    GStringChunk *texts;
} TsPresetFile;

/* Takes the bytes, which may be any. */
TsPresetFile *ts_preset_file_new(const char *path, GString *bytes);
void ts_preset_file_free(TsPresetFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPresetFile, ts_preset_file_free)

/* Equal for names that differ in case, in blanks or in how Unicode spells them. Free it. */
char *ts_preset_key(const char *name);

const TsEntry *ts_preset_file_find(const TsPresetFile *file, const char *name);

/* Starts the error with the entry's file and line. */
void ts_preset_file_locate(const TsPresetFile *file, const TsEntry *entry, GError **error);

/* Changed copies, in memory. The first replaces the entry of that name, or adds one. */
TsPresetFile *ts_preset_file_with(const TsPresetFile *file, const char *name, const char *recipe);
TsPresetFile *ts_preset_file_without(const TsPresetFile *file, const TsEntry *entry);
TsPresetFile *ts_preset_file_renamed(const TsPresetFile *file, const TsEntry *entry,
                                     const char *name);
