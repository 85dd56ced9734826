/* One step of aggregation: merge nodes that are strongly joined, a few at a time. */
#ifndef SEEP_LAPLACIAN_COARSEN_H
#define SEEP_LAPLACIAN_COARSEN_H

#include "laplacian/laplacian.h"

enum { NO_GROUP = -1, MOST_GATHERED = 8 };

/* Group g is the nodes member[first[g] .. first[g + 1]). */
struct coarsening {
    int32_t *first, *member;
    int32_t *group; /* of each node */
    struct graph w; /* between the groups; a node's neighbours are in no order */
};

/*
 * No group spans an edge that is weak for both of its ends, so a bottleneck survives to the coarsest graph.
 * A node starts a group with up to `gathered` neighbours, and one without edges belongs to none. `apart` marks nodes
 * that stay alone; if it is NULL, each group has at least two. O(nodes + edges).
 */
bool coarsen(const struct graph *w, const uint8_t *apart, int gathered, struct coarsening *coarse, struct error *error);
void coarsening_free(struct coarsening *coarse);

#endif
