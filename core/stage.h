/* Stages: the few computations that back ends implement, and from which filters are composed.
 * A stage loads its input, computes, and stores: see core/store.h. */
#pragma once

#include "core/stages/bilateral.h"
#include "core/stages/bin.h"
#include "core/stages/bloom.h"
#include "core/stages/box.h"
#include "core/stages/canny.h"
#include "core/stages/defocus.h"
#include "core/stages/dense.h"
#include "core/stages/depth.h"
#include "core/stages/gradient.h"
#include "core/stages/groups.h"
#include "core/stages/guided.h"
#include "core/stages/hessian.h"
#include "core/stages/known.h"
#include "core/stages/median.h"
#include "core/stages/noise.h"
#include "core/stages/opening.h"
#include "core/stages/pyramid.h"
#include "core/stages/resample.h"
#include "core/stages/separable.h"
#include "core/stages/shrink.h"
#include "core/stages/sparse.h"
#include "core/stages/spread.h"
#include "core/store.h"

/* Every floor's table is made from this list, so a missing row does not link. A pointwise stage is
 * a load and a store with nothing between them. */
#define TS_EACH_STAGE(X)                                                                           \
    X(POINTWISE, pointwise)                                                                        \
    X(SEPARABLE, separable)                                                                        \
    X(BINOMIAL, binomial)                                                                          \
    X(DENSE, dense)                                                                                \
    X(GRADIENT, gradient)                                                                          \
    X(HESSIAN, hessian)                                                                            \
    X(RIDGE, ridge)                                                                                \
    X(REDUCE, reduce)                                                                              \
    X(EXPAND, expand)                                                                              \
    X(SUMMARISE, summarise)                                                                        \
    X(REMAP, remap)                                                                                \
    X(BOX, box)                                                                                    \
    X(BIN, bin)                                                                                    \
    X(GUIDED, guided)                                                                              \
    X(BILATERAL, bilateral)                                                                        \
    X(MEDIAN, median)                                                                              \
    X(OPENING, opening)                                                                            \
    X(SPREAD, spread)                                                                              \
    X(BLOOM, bloom)                                                                                \
    X(DEPTH, depth)                                                                                \
    X(FILL_HOLES, fill_holes)                                                                      \
    X(DEFOCUS, defocus)                                                                            \
    X(CANNY_THIN, canny_thin)                                                                      \
    X(CANNY_LINK, canny_link)                                                                      \
    X(CANNY_PAINT, canny_paint)                                                                    \
    X(SPARSE, sparse)                                                                              \
    X(KNOWN, known)                                                                                \
    X(NOISE_SAMPLE, noise_sample)                                                                  \
    X(NOISE_FIT, noise_fit)                                                                        \
    X(THRESHOLD, threshold)                                                                        \
    X(WIENER, wiener)                                                                              \
    X(GROUPS, groups)

#define TS_STAGE_ENUMERATOR(KIND, name) TS_STAGE_##KIND,

typedef enum { TS_EACH_STAGE(TS_STAGE_ENUMERATOR) TS_STAGE_KINDS } TsStageKind;

/* Inputs besides the first: those of the stage itself, then the operands of its store. */
enum { TS_MAX_OTHERS = 4 };

/* Plain data, so that a kernel can take it by value. */
typedef struct {
    TsStageKind kind;
    int reach_x, reach_y;
    union {
        TsSeparable separable;
        TsDense dense;
        TsGradient gradient;
        const TsHessian *hessian; /* from ts_table */
        struct {
            TsResample resample;
            TsRemap remap;
        };
        TsBin bin;
        TsGuided guided;
        TsBilateral bilateral;
        TsMedian median;
        TsOpening opening;
        TsSpread spread;
        TsBloom bloom;
        TsDefocus defocus;
        TsCanny canny;
        TsSparse sparse;
        TsKnown known;
        TsNoiseSample noise_sample;
        TsNoiseFit noise_fit;
        TsShrink shrink;
        TsGroups groups;
    };
    TsFormat output_format; /* if a filter leaves it out: floats, in the channels that it loads */

    /* The graph fills in the rest. */
    TsFormat input_format;
    int channels; /* of the values that it hands to its store */
    TsLoad load, other_loads[TS_MAX_OTHERS];
    int other_count;
    TsStore store;
} TsStage;

/* The pixels of one stage on one tile. Rectangles are in their own plane's coordinates.
 *
 * Each input covers just what the stage needs of it, with the border already in place, so a stage
 * never tests for an edge. It may read, but not use, up to TS_ROW_SLACK bytes on either side of an
 * input's row. It writes the output's rectangle and, on the CPU, nothing else. */
typedef struct {
    TsView input, output;
    TsView others[TS_MAX_OTHERS];
    bool output_outgrows_caches; /* it is part of a large image that nobody reads soon */
} TsTile;

enum { TS_ROW_SLACK = 256 };

/* The loads that a kind of stage can do. The graph gives it a plane of floats in place of others.
 */
typedef enum {
    TS_LOADS_ANYTHING,
    TS_LOADS_WEIGHTED, /* every channel, premultiplied */
    TS_LOADS_STRAIGHT, /* every channel, not premultiplied */
    TS_LOADS_FLOATS,   /* a float plane as it is */
    TS_LOADS_SAMPLES,  /* any samples as they are: it is blind to their curve, and passes that on */
} TsLoads;

/* What a stage needs of one of its other inputs. */
typedef enum {
    TS_SPAN_OUTPUT, /* the pixels under its output */
    TS_SPAN_INPUT,  /* the same as of its first input */
    TS_SPAN_WHOLE,  /* all of it: a measurement */
} TsSpan;

typedef struct {
    TsLoads loads;
    bool writes_itself; /* its output format; it has no store */
    bool loses_alpha;   /* if it loads alpha, its values hold junk in that place */
    bool inside_only;   /* it cannot compute past the layer's edges */
    bool whole;         /* it runs as one tile, on all of its first input */
    bool in_place;      /* and may overwrite that */
    TsSpan spans[TS_MAX_OTHERS];
    /* What it needs of its first input, if that is not the output grown by the reach. */
    TsRect (*input_rect)(const TsStage *stage, TsRect output);
} TsStageTraits;

#ifdef __cplusplus
extern "C" {
#endif

extern const TsStageTraits ts_stage_traits[TS_STAGE_KINDS];
extern const char *const ts_stage_names[TS_STAGE_KINDS];

TsRect ts_stage_input_rect(const TsStage *stage, TsRect output);
bool ts_stage_resamples(const TsStage *stage);

#ifdef __cplusplus
}
#endif
