/* The neighbour graph of a matrix, with each edge's similarity as its weight. */
#ifndef SEEP_KNN_KNN_H
#define SEEP_KNN_KNN_H

#include "knn/neighbours.h"
#include "matrix/graph.h"

/* The share of the true neighbours that an approximate search aims for, unless told otherwise. */
#define USUAL_RECALL 0.985

struct knn_options {
    enum metric metric;
    int64_t k;               /* 0 takes every pair that is similar enough */
    double least_similarity; /* used only when k is 0; -INFINITY gives all pairs */
    bool mutual;             /* an edge needs both ends to choose it, not just either */
    bool connect;            /* join the components by their most similar pairs */
    bool approximate;
    double recall; /* 0 for USUAL_RECALL */
    int64_t seed;
    bool metric_is_default; /* nobody chose the cosine, so refuse rows for which it means nothing */
};

/* Fails unless k is below the number of rows. */
bool knn_check(const struct knn_options *how, int64_t rows, struct error *error);

/* The lists of a range of rows, exact or approximate. */
bool knn_lists(const struct space *space, struct row_set rows, const struct knn_options *how, struct neighbours *out,
               struct error *error);

/* A failure leaves `out` empty. */
bool knn_graph_of_space(const struct space *space, const struct knn_options *how, struct graph *out,
                        struct error *error);
bool knn_graph(const struct matrix *vectors, const struct knn_options *how, struct graph *out, struct error *error);

/* The graph of the lists of all the rows. O(rows k^2), in parallel. */
bool neighbours_graph(const struct neighbours *lists, bool mutual, struct graph *out, struct error *error);

#endif
