/* A filter's descriptor, from which its procedure, operation, widgets and tests all follow. */
#pragma once

#include "core/error.h"
#include "core/graph.h"

/* Marks text for translation; whoever shows it translates it. */
#ifndef N_
#define N_(text) (text)
#endif

enum { TS_MAX_PARAMS = 12 };

typedef enum {
    TS_PARAM_INT,
    TS_PARAM_REAL,
    TS_PARAM_CHOICE,
    TS_PARAM_BOOL,
    TS_PARAM_TEXT,
    TS_PARAM_MAP, /* a second picture, for ts_map: a file's name, or the number of a drawable */
} TsParamType;

/* A TS_AXIS_X parameter is followed by its TS_AXIS_Y twin, and the two can be linked. */
typedef enum { TS_AXIS_NONE, TS_AXIS_X, TS_AXIS_Y } TsAxis;

/* A choice's value is its index, which XCF files store: only ever append. */
typedef struct {
    const char *key, *label;
} TsChoice;

/* `text` is borrowed, and used by TS_PARAM_TEXT and TS_PARAM_MAP alone. */
typedef struct {
    double number;
    const char *text;
} TsValue;

typedef struct TsSettings TsSettings;

typedef struct {
    const char *key;
    const char *label; /* with an underscore before its mnemonic */
    const char *help;
    TsParamType type;
    TsValue initial;
    double min, max;
    double slider_min, slider_max;
    const TsChoice *choices; /* ends with an empty one */
    TsAxis axis;
    bool in_pixels;
    bool is_angle; /* in degrees, clockwise */
    bool in_layer_name;
    bool needs_layers; /* so an operation does not have it */
    bool needs_colour; /* so it does nothing to a grey layer */
    /* Whether it changes the result, given the other values. NULL if it always does. */
    bool (*has_effect)(const TsSettings *settings);
    /* Whether a text is acceptable, and if not, why. */
    bool (*check_text)(const char *text, TsError *error);
} TsParam;

typedef enum { TS_FAMILY_SMOOTHING, TS_FAMILY_GRADIENT, TS_FAMILY_DETAIL } TsFamily;

/* How an output's layer lies over the ones before it. */
typedef enum { TS_BLEND_NORMAL, TS_BLEND_LINEAR_LIGHT } TsBlend;

/* One of a filter's several outputs. */
typedef struct {
    const char *name;
    TsBlend blend;
    /* For all but the first: from the stored values of the source and of the first output. */
    TsPlane (*derive)(TsPlane source, TsPlane first);
} TsOutput;

typedef struct {
    const char *name;    /* in tessera-NAME and tessera:NAME */
    const char *label;   /* "Gaussian" */
    const char *purpose; /* one line on what it is good for */
    TsFamily family;
    const TsParam *params[TS_MAX_PARAMS + 1]; /* ends with NULL */
    /* How many of the last came after its procedure had `source` and `result`, and follow those. */
    int late_params;
    /* The result, from the source's straight working colour and alpha. The settings are valid.
     * A result without alpha gets the source's. */
    TsPlane (*build)(const TsSettings *settings, TsPlane colour);
    /* It only picks among the stored values of pixels that show at all. */
    bool picks_values;
    TsOutput outputs[TS_MAX_OUTPUTS]; /* empty, if there is just the one */
} TsFilter;

/* values[i] belongs to filter->params[i]. */
struct TsSettings {
    const TsFilter *filter;
    TsValue values[TS_MAX_PARAMS];
    bool is_live; /* an operation's, whose input need not be the layer's stored numbers */
};

/* XCF files store the numbers of these. */
typedef enum { TS_LIGHT_LINEAR, TS_LIGHT_PERCEPTUAL, TS_LIGHT_STORED } TsLight;
typedef enum { TS_OUTSIDE_USE, TS_OUTSIDE_IGNORE } TsOutside;
typedef enum { TS_BACKEND_AUTO, TS_BACKEND_CPU, TS_BACKEND_CUDA } TsBackendChoice;

int ts_output_count(const TsFilter *filter);
int ts_map_index(const TsFilter *filter); /* of its map among the parameters, or -1 */
int ts_param_count(const TsFilter *filter);
int ts_param_index(const TsFilter *filter, const char *key); /* -1 if there is none */
int ts_choice_count(const TsParam *param);
int ts_choice_index(const TsParam *param, const char *key); /* -1 if there is none */

TsSettings ts_settings_initial(const TsFilter *filter);

/* The key must be one of the filter's. Any other ends the program if TESSERA_STRICT is set, as it
 * is in every test, and otherwise reads as 0. */
double ts_get_real(const TsSettings *settings, const char *key);
int ts_get_int(const TsSettings *settings, const char *key); /* choices and booleans too */
const char *ts_get_text(const TsSettings *settings, const char *key);
void ts_set_number(TsSettings *settings, const char *key, double number);
void ts_set_text(TsSettings *settings, const char *key, const char *text);

/* TS_LIGHT_STORED for a filter without `light`, unless it is live and has a threshold to apply. */
TsLight ts_get_light(const TsSettings *settings);

/* Whether it reads the selection. Without one, the caller says TS_OUTSIDE_USE. */
bool ts_ignores_outside(const TsSettings *settings);

/* Whether the parameter with this index changes the result. */
bool ts_has_effect(const TsSettings *settings, int index, bool is_grey);

/* Refuses values out of range, NaN and unacceptable text, naming the argument. */
bool ts_settings_check(const TsSettings *settings, TsError *error);
