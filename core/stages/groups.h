/* TS_STAGE_GROUPS: filters each block on a lattice together with those nearby that are most like
 * it. See docs/methods/denoise.md. Other inputs: the TsNoise and the guide. */
#pragma once

#include "core/stages/noise.h"

enum {
    TS_GROUP_STEP = 4,
    TS_GROUP_MEMBERS = 32,
    TS_GROUP_SEARCH = 16, /* members lie from -16 to 15 away */
    TS_GROUP_REACH = 2 * TS_GROUP_SEARCH + TS_BLOCK - 2,
};

typedef struct {
    TsAssumedNoise noise;
    /* Factors on the variance: for the group's mean, and for its members' departures from that. */
    float mean, brightness, colour;
    float floor; /* the regression adds this much of the typical variance to each frequency's */
} TsGroups;

/* The low bits of a candidate's distance give way to its place, so that no two tie. */
enum { TS_PLACE_BITS = 10, TS_PLACES = 1 << TS_PLACE_BITS };

TS_INLINE int ts_group_place(int dx, int dy)
{
    return (dy + TS_GROUP_SEARCH) * 2 * TS_GROUP_SEARCH + dx + TS_GROUP_SEARCH;
}

/* This share of the trace is added to the diagonal, so that floats can invert any group. */
#define TS_RIDGE_SAFETY 1e-5f

/* A member weighs 1 / (this + the share of the noise that it keeps). */
#define TS_MEMBER_BASE 0.05f
