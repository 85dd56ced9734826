/* Clusters that no label is near: where a class without a label most likely lies. */
#ifndef SEEP_POOL_UNLABELLED_CLUSTERS_H
#define SEEP_POOL_UNLABELLED_CLUSTERS_H

#include "matrix/graph.h"

/* A sparse matrix with a column for each cluster: 2 at its best connected row, and 1 at its others. */
#define UNLABELLED_CLUSTERS_RECORD "unlabelled-clusters"

/*
 * The connected sets of cold rows, if they are too large to be stray rows. An unreached component is one.
 * O(nodes + the cold rows' edges).
 */
bool unlabelled_clusters_mark(const struct graph *w, const bool *is_cold, struct matrix *marks, struct error *error);

struct unlabelled_cluster {
    int64_t size;
    int64_t row; /* a good one to label */
};

/* Largest first. Start from {0}; free(at) ends it. */
struct unlabelled_clusters {
    struct unlabelled_cluster *at;
    int64_t count;
};

bool unlabelled_clusters_list(const struct matrix *marks, struct unlabelled_clusters *out, struct error *error);

#endif
