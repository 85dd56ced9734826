/* Neighbour lists while they are gathered: each is a heap with its farthest member first. */
#ifndef SEEP_KNN_COLLECTOR_H
#define SEEP_KNN_COLLECTOR_H

#include "knn/neighbours.h"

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

/* Turn the heaps into lists, nearest first. */
void neighbours_sort(struct neighbours *lists);

struct collector {
    const struct space *space;
    struct neighbours *lists;
    struct row_set rows; /* of the space, ascending: one for each list */
    int64_t shift;       /* row j of the space is listed as j + shift */
    struct scan scan;
};

/* Make collector->scan, which offers rows to the lists. The caller has set the other fields, and does not move them. */
bool collector_start(struct collector *collector, struct error *error);
void collector_end(struct collector *collector);

/* Start, offer the rows of `base` to every list, and end. */
bool collector_run(struct collector *collector, struct scanner *scanner, struct row_set base, struct error *error);

#endif
