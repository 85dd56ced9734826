/* A weighted graph on the rows: sparse, symmetric, without self-loops. */
#ifndef SEEP_MATRIX_GRAPH_H
#define SEEP_MATRIX_GRAPH_H

#include "base/error.h"
#include "matrix/matrix.h"

/* Node i's edges are start[i] .. start[i + 1], by ascending neighbour. Each edge stands at both of its ends. */
struct graph {
    int64_t nodes;
    int64_t *start;
    int32_t *neighbour;
    double *weight;
};

/* No edges yet, and room for `ends` (twice the edges). The caller fills start. */
bool graph_create(struct graph *g, int64_t nodes, int64_t ends, struct error *error);
bool graph_copy(const struct graph *g, struct graph *out, struct error *error);
void graph_free(struct graph *g);

static inline int64_t graph_edges(const struct graph *g)
{
    return g->start[g->nodes] / 2;
}

static inline int64_t graph_degree(const struct graph *g, int64_t i)
{
    return g->start[i + 1] - g->start[i];
}

/* The place of j among i's edges, or -1. O(log degree). */
int64_t graph_find(const struct graph *g, int64_t i, int64_t j);

/* The subgraph on the listed nodes, which ascend. */
bool graph_take_nodes(const struct graph *g, const int64_t *nodes, int64_t count, struct graph *out,
                      struct error *error);

/*
 * The whole graph from `upper`, which holds each edge at its lower end only, and needs no weights: they are put
 * straight into the whole graph, at graph_upper_weights, between these two steps. O(nodes + edges).
 */
bool graph_create_mirrored(const struct graph *upper, struct graph *whole, struct error *error);
bool graph_mirror(const struct graph *upper, struct graph *whole, struct error *error);

static inline double *graph_upper_weights(const struct graph *upper, const struct graph *whole, int64_t i)
{
    return whole->weight + whole->start[i + 1] - graph_degree(upper, i);
}

struct edge {
    int32_t from, to;
    double weight;
};

/* Edges in any order and direction. Start from {0}; free(edges) ends it. */
struct edge_list {
    struct edge *edges;
    int64_t count, capacity;
};

bool edge_list_add(struct edge_list *list, int64_t from, int64_t to, double weight, struct error *error);

/* What the weights of a pair come to, over all of its listings in either direction. Streams hold the codes. */
enum merge {
    MERGE_LARGEST,
    MERGE_SUM,
    MERGE_HALF_SUM, /* (A + A') / 2 */
    MERGE_MUTUAL,   /* the largest, and no edge for a pair that is listed only once */
};

/* Self-loops are left out. The order of the edges does not change the result. O(nodes + edges log degree). */
bool graph_from_edges(int64_t nodes, const struct edge *edges, int64_t count, enum merge merge, struct graph *out,
                      struct error *error);

/* The weights as a sparse matrix, which borrows g's arrays. */
static inline struct matrix graph_adjacency(const struct graph *g)
{
    return (struct matrix){g->nodes, g->nodes, ELEMENT_F64, g->weight, g->start, g->neighbour};
}

#endif
