/* The b-matching that takes the heaviest pair with room at both ends, again and again. At least half the optimum. */
#ifndef SEEP_MATCHING_GREEDY_MATCHING_H
#define SEEP_MATCHING_GREEDY_MATCHING_H

#include "base/error.h"

/* Row i's partners are partner[i * b .. i * b + degree[i]). */
struct partner_lists {
    int64_t b;
    int32_t *degree, *partner;
};

/* weight is n x n and symmetric, and is spoiled. Of equal pairs the lower comes first. O(n^2 b). */
bool greedy_matching(int64_t n, double *weight, struct partner_lists *lists, struct error *error);

#endif
