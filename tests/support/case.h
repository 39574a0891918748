/* One random job: a filter's settings, a layer, and the way that the engine is asked to run it. */
#pragma once

#include "core/backend.h"
#include "core/filter.h"
#include "tests/support/image.h"
#include "tests/support/random.h"

typedef enum {
    PATTERN_NOISE,
    PATTERN_PHOTOGRAPH, /* shaded shapes with a little grain */
    PATTERN_STEP,       /* two levels either side of a slanted line */
    PATTERN_FEW_LEVELS, /* ties and flat patches */
    PATTERN_HDR,        /* noise beyond 0 and 1 */
    PATTERN_FLAT,       /* alpha too */
} Pattern;

typedef enum { COVER_OPAQUE, COVER_MIXED, COVER_HOLES, COVER_KINDS } Cover;

typedef struct {
    TsSettings settings;
    TsLayer layer;
    Pattern pattern;
    Cover cover;
    double offset, scale; /* of the pattern's colours; a scale of 0 stands for 1 */
    TsRect region;
    TsSize tile; /* 0: the engine's choice */
    int tile_origin_x, tile_origin_y, threads;
    int source_padding, result_padding;
    bool source_by_callback, result_by_callback;
    Random random; /* for the pixels, and whatever else a test draws */
} Case;

/* Its text setting, if it has one, lasts until the next draw. */
Case case_draw(const TsFilter *filter, Random random);

/* A whole opaque layer of noise, in memory. */
Case case_with(TsSettings settings, TsLayer layer);
Case case_plain(const TsFilter *filter, TsLayer layer); /* with its defaults */

/* Draws a tile size that cuts the region up without making the halos too dear. */
void case_draw_tile(Case *test);

Image case_paint(const Case *test);

/* Of its first output alone. Lasts until the next call. Ends the program if the settings are
 * refused. */
const TsPlan *case_plan(const Case *test);

bool case_is_of(const Case *test, const char *filter);
bool case_is_approximated(const Case *test); /* a wide bilateral */

/* It removes noise: it has no formula, and works on blocks at fixed places. */
bool filter_restores(const TsFilter *filter);

/* What a wide lens or a long motion promises on photographs; 0 for any other case. */
double case_blur_psnr(const Case *test);

void case_print(const Case *test);
