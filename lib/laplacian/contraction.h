/* A smaller graph that stands in for a large one: each node is a group of rows that are strongly joined. */
#ifndef SEEP_LAPLACIAN_CONTRACTION_H
#define SEEP_LAPLACIAN_CONTRACTION_H

#include "matrix/graph.h"

struct contraction {
    const struct graph *whole; /* borrowed */
    struct graph w;            /* an edge sums those between two groups */
    int32_t *node;             /* of each row */
    double *rows, *volume;     /* in each node: how many rows, and the sum of all their weights */
};

bool is_worth_contracting(int64_t rows, int64_t nodes);

/*
 * Aggregate until there are about `nodes`. A row that is `apart` stays a node of its own. The last node has no edges,
 * and holds whatever was left without any. O(rows + edges). It can be freed after a failure too.
 */
bool contract(const struct graph *whole, const uint8_t *apart, int64_t nodes, struct contraction *c,
              struct error *error);
void contraction_free(struct contraction *c);

/*
 * Interpolate: add to each of `count` rows from `first` on the weighted mean of its neighbours' values. A node has
 * `width` of them. Rows of one group so get answers of their own. O(their edges x width).
 */
void contraction_add_to_rows(const struct contraction *c, const float *values, int64_t width, int64_t first,
                             int64_t count, float *out);

#endif
