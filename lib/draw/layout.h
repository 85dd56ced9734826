/* Places for the rows in the plane. */
#ifndef SEEP_DRAW_LAYOUT_H
#define SEEP_DRAW_LAYOUT_H

#include "matrix/graph.h"
#include "matrix/labels.h"
#include "matrix/matrix.h"

struct point {
    int64_t row;
    double x, y;
};

/*
 * All of the rows or, past MOST_POINTS, a sample that favours those with a given label. Places are in the unit square.
 */
enum { MOST_POINTS = 20000 };
struct layout {
    struct point *points;
    int64_t count;
};

/* The rows of a matrix with two columns are their own places. y may be NULL. */
bool layout_points(const struct matrix *x, const struct labels *y, int64_t seed, struct layout *layout,
                   struct error *error);

/* Neighbours attract and all others repel. O(edges), plus at most a few seconds for the spots. */
bool layout_graph(const struct graph *w, const struct labels *y, int64_t seed, struct layout *layout,
                  struct error *error);

#endif
