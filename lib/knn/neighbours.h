/* Each row's k most similar rows. Of two equally similar rows the lower is nearer, so the answer is unique. */
#ifndef SEEP_KNN_NEIGHBOURS_H
#define SEEP_KNN_NEIGHBOURS_H

#include "knn/neighbour_heap.h"
#include "search/scan.h"

/* Of every row, among the others; 0 < k < rows. O(rows^2 columns) time and O(rows k) memory. */
bool neighbours_exact(const struct space *space, int64_t k, struct neighbours *out, struct error *error);

/* Of `count` rows from `first`, among all the others, with a scanner of the space. Ask for hundreds at a time. */
bool neighbours_of_range(const struct space *space, struct scanner *scanner, int64_t first, int64_t count, int64_t k,
                         struct neighbours *out, struct error *error);

/* Of each row of `queries`, among the rows of `base`; 0 < k <= base->rows. */
bool neighbours_among(const struct matrix *queries, const struct matrix *base, enum metric metric, int64_t k,
                      struct neighbours *out, struct error *error);

#endif
