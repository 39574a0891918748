/* Builds a random graph, and works out each of its planes in doubles as it goes. */
#pragma once

#include "core/graph.h"
#include "tests/reference/picture.h"
#include "tests/support/image.h"
#include "tests/support/random.h"

enum { MOST_TWINS = 64 };

/* A plane, and its right values over the layer and as far around it as they are known. */
typedef struct {
    TsPlane plane;
    Picture picture;
    TsBorder border;
} Twin;

typedef struct {
    Image sources[TS_MAX_INPUTS];
    const Picture *wanted[TS_MAX_OUTPUTS]; /* neither clipped nor rounded */
    double tolerance;
    Twin twins[MOST_TWINS];
    int twin_count;
} RandomGraph;

void random_graph_draw(RandomGraph *drawn, TsGraph *graph, Random *random);
void random_graph_free(RandomGraph *drawn);
