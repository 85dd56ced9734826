/* A stream with one row for each group of identical rows, and the way back. See seep-distinct(1). */
#ifndef SEEP_VIEWS_DEDUPLICATE_H
#define SEEP_VIEWS_DEDUPLICATE_H

#include "stream/bundle.h"

/* A matrix of one column: for each row, the number of its group, counted from 0 in order of their first rows. */
#define COPIES_RECORD "copies"

/* Keep the first row of each group, with the commonest of the group's labels. Every record must be loaded. */
bool deduplicate(struct bundle *bundle, struct error *error);

/* Bring back the other rows, each with all that has been worked out for its group. */
bool restore_copies(struct bundle *bundle, struct error *error);

#endif
