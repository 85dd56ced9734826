/* Gaussian weights whose width follows the density of the rows (after Zelnik-Manor and Perona, 2004). */
#ifndef SEEP_KNN_LOCAL_WEIGHTS_H
#define SEEP_KNN_LOCAL_WEIGHTS_H

#include "matrix/graph.h"

#define USUAL_SHARPNESS 4.0

/*
 * Turn g's weights from distances into (A + A') / 2, where a_ij = exp(-sharpness d_ij^2 / d_ik^2) for i's k nearest
 * edges, and d_ik is the longest of those. `shared` scales each weight by the overlap of the two neighbourhoods.
 * No weight is below 1e-6, so every edge stays one. A k of 0 is the least degree, a sharpness of 0 the usual one.
 */
bool local_weights(struct graph *g, int64_t k, double sharpness, bool shared, struct error *error);

#endif
