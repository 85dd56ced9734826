/* Join the components of a graph by the most similar pairs between them (Boruvka's algorithm). */
#ifndef SEEP_KNN_CONNECT_H
#define SEEP_KNN_CONNECT_H

#include "matrix/graph.h"
#include "search/space.h"

/*
 * Add one edge fewer than there are components, of the greatest total similarity, each weighing its similarity.
 * O(rows x the rows outside the largest component). With `on_a_sample` the time is nearly linear, and among very many
 * rows the edges are only the best of a sample.
 */
bool graph_connect(struct graph *g, const struct space *space, bool on_a_sample, struct error *error);

#endif
