/*
 * Sparse rows that share no column tie by the million: their cosine is 0, and their distance follows from their
 * lengths. So a scan leaves them out, and only the few that could enter a list are looked at afterwards.
 */
#ifndef SEEP_KNN_NO_SHARED_COLUMN_H
#define SEEP_KNN_NO_SHARED_COLUMN_H

#include "knn/collector.h"

/* Complete the collector's lists with rows of `base`, after a scan that left out disjoint pairs. */
bool offer_disjoint_rows(const struct collector *collector, struct row_set base, struct error *error);

#endif
