/* Neighbour lists while they are gathered: each is a heap with its farthest member first. */
#ifndef SEEP_KNN_NEIGHBOUR_HEAP_H
#define SEEP_KNN_NEIGHBOUR_HEAP_H

#include "base/error.h"

/* The list of row first + r is at [r * k .. (r + 1) * k), nearest first. */
struct neighbours {
    int64_t first, rows, k;
    int32_t *index;
    double *similarity;
};

void neighbours_free(struct neighbours *lists);

/* A place in a list that no row has taken yet. */
enum { NO_NEIGHBOUR = INT32_MAX };

/* Empty lists. Refuses what cannot fit in memory. */
bool neighbours_create(struct neighbours *lists, int64_t first, int64_t rows, int64_t k, struct error *error);

/* Empty list r. */
void neighbours_clear(struct neighbours *lists, int64_t r);

/* Whether list r has row j. O(k). */
static inline bool neighbours_has(const struct neighbours *lists, int64_t r, int32_t j)
{
    int found = 0;
    for (int64_t p = r * lists->k; p < (r + 1) * lists->k; p++)
        found |= lists->index[p] == j;
    return found;
}

/* Let row j into list r if it is nearer than the farthest there. O(log k). */
void neighbours_offer(struct neighbours *lists, int64_t r, double similarity, int32_t j);

/* Make list r the nearest of `count` distinct rows, whose similarities are `sign` times `value`. */
void neighbours_choose(struct neighbours *lists, int64_t r, double sign, const double *value, const int32_t *index,
                       int64_t count);

/* Turn the heaps into lists, nearest first. */
void neighbours_sort(struct neighbours *lists);

/* Of two equally similar rows, the higher is farther. */
static inline bool is_farther(double similarity, int32_t index, double than_similarity, int32_t than_index)
{
    return (similarity < than_similarity) | ((similarity == than_similarity) & (index > than_index));
}

#endif
