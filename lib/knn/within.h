/* Every pair of rows that is at least so similar. */
#ifndef SEEP_KNN_WITHIN_H
#define SEEP_KNN_WITHIN_H

#include "matrix/graph.h"
#include "search/scan.h"

/*
 * Append the edge (i, j) for each i < j, from two ranges of rows, whose similarity is at least `least`.
 * Their order is not fixed. Refuses at once, on the evidence of a sample, more pairs than a graph could hold.
 */
bool pairs_within(const struct space *space, double least, struct row_set queries, struct row_set base,
                  struct edge_list *edges, struct error *error);

#endif
