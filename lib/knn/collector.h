/* Fill neighbour heaps from a scan. */
#ifndef SEEP_KNN_COLLECTOR_H
#define SEEP_KNN_COLLECTOR_H

#include "knn/neighbour_heap.h"
#include "search/scan.h"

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
