/*
 * Gaussian elimination of a Laplacian without one subtraction (Grassmann, Taksar and Heyman, 1985): each pivot is the
 * sum of the weights left at its node. Every number keeps its relative accuracy, however widely the weights differ.
 */
#ifndef SEEP_LAPLACIAN_ELIMINATION_H
#define SEEP_LAPLACIAN_ELIMINATION_H

#include "laplacian/cholesky.h"

/* Start from {0}. */
struct elimination {
    int64_t nodes, kept;
    int32_t *node; /* in order of elimination; the kept nodes come last, ascending */
    struct block *blocks;
    int64_t eliminated_blocks, block_count, most_rows;
};

/*
 * Eliminate every node of w that is not kept, in the order of `pattern`, or as numbered if that is NULL.
 * It costs about what the Cholesky factor would. Weights are 0 or between 1e-280 and 1e280.
 */
bool eliminate(const struct graph *w, const struct cholesky_pattern *pattern, const uint8_t *is_kept,
               struct elimination *out, struct error *error);
void elimination_free(struct elimination *e);

/* The graph on the kept nodes that conducts between them as w does: its Kron reduction. */
bool elimination_reduced_graph(const struct elimination *e, struct graph *out, struct error *error);

/* x is nodes x width. From the kept rows, fill in the others harmonically; a component with no kept node gets 0. */
bool elimination_extend(const struct elimination *e, double *x, int64_t width, struct error *error);

#endif
