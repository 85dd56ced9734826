/* How nearly a graph falls apart into a given number of groups. It needs no labels. */
#ifndef SEEP_TUNE_LEAKAGE_H
#define SEEP_TUNE_LEAKAGE_H

#include "matrix/graph.h"

/*
 * The mean of the second to the groups-th smallest eigenvalues of the normalised Laplacian, to a few percent.
 * It is 0 for that many components, and about the chance that one step of a walk leaves its group.
 * 2 <= groups <= nodes. O(edges groups), by Chebyshev-filtered subspace iteration (Zhou and Saad, 2007).
 */
bool graph_leakage(const struct graph *w, int64_t groups, double *leakage, struct error *error);

#endif
