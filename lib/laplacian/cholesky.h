/* Sparse Cholesky factors of a Laplacian. This is the only part of seep that calls CHOLMOD. */
#ifndef SEEP_LAPLACIAN_CHOLESKY_H
#define SEEP_LAPLACIAN_CHOLESKY_H

#include "laplacian/lanes.h"
#include "laplacian/laplacian.h"

/* The order of elimination and the shape of the factor, which serve every Laplacian on one graph. */
struct cholesky_pattern;

struct cholesky_cost {
    double entries, flops, bytes;
};

/* Orders by approximate minimum degree. NULL when out of memory. */
struct cholesky_pattern *cholesky_analyse(const struct graph *w, struct error *error);
void cholesky_pattern_free(struct cholesky_pattern *pattern);

struct cholesky_cost cholesky_cost(const struct cholesky_pattern *pattern);

/* The k-th node to eliminate. */
int64_t cholesky_pivot(const struct cholesky_pattern *pattern, int64_t k);

struct cholesky;

/*
 * NULL if memory runs out or rounding leaves a pivot that is not positive. Success proves nothing about accuracy.
 * Threads may share a pattern.
 */
struct cholesky *cholesky_factor(const struct cholesky_pattern *pattern, const struct laplacian *a,
                                 struct error *error);
void cholesky_free(struct cholesky *factor);

/* As multigrid_correct, but direct. It fails only for lack of memory. */
bool cholesky_correct(struct cholesky *factor, const struct wide_lanes *residual, const struct wide_lanes *size,
                      struct wide_lanes *x, struct wide_lanes *change, struct error *error);

#endif
