/* Features averaged over a graph, as in a simplified graph convolution (Wu and others, 2019). */
#ifndef SEEP_VIEWS_SMOOTHING_H
#define SEEP_VIEWS_SMOOTHING_H

#include "matrix/graph.h"
#include "matrix/matrix.h"

/*
 * out = S^steps x, dense and float32, where S = D^-1/2 (W + sI) D^-1/2, s is the mean weight of an edge and D holds the
 * sums of the rows of W + sI. Fails on a negative weight. O(steps edges columns).
 */
bool smooth_features(const struct graph *w, const struct matrix *x, int64_t steps, struct matrix *out,
                     struct error *error);

#endif
