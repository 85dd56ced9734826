/*
 * The dual solution that proves a b-matching the best: a value for each vertex, and for each of some nested odd sets.
 * A pair that is not matched may weigh at most  dual[u] + dual[v] + 2 * (z summed over the sets that hold both).
 * The exception is a set's base, which may weigh 2z more. All values are in halves of the weights' unit.
 */
#ifndef SEEP_MATCHING_ODD_SETS_H
#define SEEP_MATCHING_ODD_SETS_H

#include "base/error.h"

struct odd_set {
    int32_t parent;
    int32_t base_inside, base_outside; /* base_outside is -1 if base_inside lacks an edge instead */
    int64_t z, z_total;                /* z_total includes the sets around this one */
};

/* Sets stand in depth-first order. Set 0 is no odd set, but the whole graph, with z = 0. */
struct odd_sets {
    int64_t vertices;
    int64_t floor; /* no dual is lower, and a vertex that lacks an edge has this one */
    int64_t *dual;
    int32_t *innermost;
    struct odd_set *sets;
    int64_t count, capacity;
    int64_t *least; /* see odd_sets_index */
};

/* Prepare for odd_sets_shared. O(count log count). */
bool odd_sets_index(struct odd_sets *proof, struct error *error);

/* z summed over the sets that hold both u and v. O(1). */
int64_t odd_sets_shared(const struct odd_sets *proof, int64_t u, int64_t v);

void odd_sets_free(struct odd_sets *proof);

#endif
