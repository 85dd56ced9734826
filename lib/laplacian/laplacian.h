/* The linear system behind every propagator: a network of conductances, some of whose nodes are held at a value. */
#ifndef SEEP_LAPLACIAN_LAPLACIAN_H
#define SEEP_LAPLACIAN_LAPLACIAN_H

#include "matrix/graph.h"

/*
 * At each node i that is not held,
 *
 *     leak_i x_i + sum_j w_ij (x_i - x_j) = source_i.
 *
 * Weights and leaks are not negative. There is one solution if every component has a held node or a leak.
 */
struct laplacian {
    const struct graph *w;
    const uint8_t *held; /* NULL for none */
    const double *leak;  /* NULL for none */
};

/* The unknowns, laid out as scores are: blocks x nodes x width. */
struct unknowns {
    double *values;
    int64_t blocks, width;
};

static inline bool laplacian_holds(const struct laplacian *a, int64_t i)
{
    return a->held && a->held[i];
}

/* A loop that visits nodes out of order asks for the edges of the one that is this far ahead. */
enum { AHEAD = 8 };

static inline void graph_prefetch(const struct graph *w, int64_t i)
{
    enum { A_LINE = 8, MOST_LINES = 8 };
    for (int64_t e = w->start[i]; e < w->start[i + 1] && e < w->start[i] + MOST_LINES * A_LINE; e += A_LINE) {
        __builtin_prefetch(w->neighbour + e);
        __builtin_prefetch(w->weight + e);
    }
}

/* The sum of the weights at a node. */
static inline double graph_strength(const struct graph *w, int64_t i)
{
    double sum = 0;
    for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
        sum += w->weight[e];
    return sum;
}

static inline double laplacian_diagonal(const struct laplacian *a, int64_t i)
{
    return graph_strength(a->w, i) + (a->leak ? a->leak[i] : 0);
}

#endif
