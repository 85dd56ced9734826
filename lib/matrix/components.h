/* Connected components, and the disjoint sets that find them. */
#ifndef SEEP_MATRIX_COMPONENTS_H
#define SEEP_MATRIX_COMPONENTS_H

#include "matrix/graph.h"

/* Disjoint sets over `parent`, which starts as parent[i] = i. A set's root is its lowest member. */
int32_t set_root(int32_t *parent, int32_t i);

/* Returns whether the two were apart. */
bool set_join(int32_t *parent, int32_t i, int32_t j);

enum edges_counted { EVERY_EDGE, NONZERO_EDGES };

/*
 * Number the connected components of g, in order of their lowest node.
 * component has one entry for each node. Nearly O(nodes + edges); cannot fail.
 * Returns how many there are.
 */
int64_t graph_components(const struct graph *g, enum edges_counted counted, int32_t *component);

#endif
