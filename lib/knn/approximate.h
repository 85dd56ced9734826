/* Nearly all of each row's nearest neighbours, in nearly linear time. */
#ifndef SEEP_KNN_APPROXIMATE_H
#define SEEP_KNN_APPROXIMATE_H

#include "knn/neighbours.h"

struct approximation {
    double recall; /* the share of the true neighbours to aim for */
    int64_t seed;
};

/*
 * The lists of a range of rows; they do not depend on the range or the threads. Each row is searched exactly within
 * the cells nearest to it. Sparse rows, and those for which that would be no quicker, get the exact lists.
 * A list is in no particular order until neighbours_sort. Gives notice if the recall is out of reach.
 */
bool neighbours_approximate(const struct space *space, struct row_set rows, int64_t k, const struct approximation *how,
                            struct neighbours *out, struct error *error);

#endif
