/* Clusters that no label is near: where a class without a label most likely lies. */
#ifndef SEEP_ADVISE_UNLABELLED_CLUSTERS_H
#define SEEP_ADVISE_UNLABELLED_CLUSTERS_H

#include "propagate/propagation.h"

struct unlabelled_cluster {
    int64_t size;
    int64_t row; /* its best connected row, a good one to label */
};

/* Largest first. Start from {0}; free(at) ends it. */
struct unlabelled_clusters {
    struct unlabelled_cluster *at;
    int64_t count, capacity;
};

/*
 * The connected sets of rows that the labels' heat (label_heat.h) hardly reaches, if they are too large to be stray
 * rows. An unreached component is one. O(nodes + edges).
 */
bool unlabelled_clusters_find(const struct network *net, const struct labels *y, int64_t trial,
                              struct unlabelled_clusters *out, struct error *error);

#endif
