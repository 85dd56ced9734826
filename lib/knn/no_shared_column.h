/*
 * Sparse rows that share no column tie by the million: their cosine is 0, and their distance follows from their
 * lengths. So a scan leaves them out, and only the few that could enter a list are looked at afterwards.
 */
#ifndef SEEP_KNN_NO_SHARED_COLUMN_H
#define SEEP_KNN_NO_SHARED_COLUMN_H

#include "knn/neighbour_heap.h"
#include "search/row_set.h"
#include "search/space.h"

/* After such a scan, complete the lists of `rows` from `base`, whose row j is listed as j + shift. */
bool offer_rows_with_no_shared_column(const struct space *space, struct neighbours *lists, struct row_set rows,
                                      int64_t shift, struct row_set base, struct error *error);

#endif
