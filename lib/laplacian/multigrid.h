/*
 * Flexible conjugate gradients on sixteen columns at once, preconditioned by aggregation multigrid with the K-cycle
 * (Notay and Vassilevski, 2008). It works in single precision; solver.c refines its answers to double.
 */
#ifndef SEEP_LAPLACIAN_MULTIGRID_H
#define SEEP_LAPLACIAN_MULTIGRID_H

#include "laplacian/hierarchy.h"

struct multigrid;

/* h is of a's graph. O(nodes) and the edges of the held nodes. NULL when out of memory. */
struct multigrid *multigrid_create(const struct hierarchy *h, const struct laplacian *a, struct error *error);
void multigrid_free(struct multigrid *mg);

/*
 * Add to x an approximate solution for the sources residual_i times the diagonal, held nodes being 0.
 * size is the largest magnitude in each lane of residual; lanes of size 0 are left alone. It aims to shrink the error
 * by `reduction`, puts the largest change to each lane in `change`, and returns the number of iterations.
 */
int multigrid_correct(struct multigrid *mg, const struct wide_lanes *residual, const struct wide_lanes *size,
                      double reduction, struct wide_lanes *x, struct wide_lanes *change);

#endif
