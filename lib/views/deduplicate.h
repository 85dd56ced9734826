/* A stream with one row for each group of identical rows, and the way back. See seep-distinct(1). */
#ifndef SEEP_VIEWS_DEDUPLICATE_H
#define SEEP_VIEWS_DEDUPLICATE_H

#include "matrix/scores.h"
#include "stream/bundle.h"

/* A matrix of one column: for each row, the number of its group, counted from 0 in order of their first rows. */
#define COPIES_RECORD "copies"

/* The same while only the distinct rows are in the stream. */
#define ALL_COPIES "all-" COPIES_RECORD

/* Keep the first row of each group, with the commonest of the group's labels. Every record must be loaded. */
bool deduplicate(struct bundle *bundle, int64_t **taken, struct error *error);

/* Bring back the other rows, each with all that has been worked out for its group. */
bool restore_copies(struct bundle *bundle, int64_t **taken, struct error *error);

/*
 * Given `taken`, the two above leave such records to the caller: if the rows change, their values are dropped, and
 * *taken, which is to be freed, has the old row of each new one. Restoring does not need them loaded.
 */
bool is_matrix_of_rows(const struct entry *entry);

/*
 * Turn class sizes that count every row into sizes of the distinct rows, by taking each copy from the class that the
 * first trial predicts for it. `numbers` is ALL_COPIES.
 */
bool discount_copies(const struct matrix *numbers, const struct scores *f, double *sizes, struct error *error);

#endif
