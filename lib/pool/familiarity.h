/* How far a prediction can be believed at each row, given how little of the labels' heat reaches it. */
#ifndef SEEP_POOL_FAMILIARITY_H
#define SEEP_POOL_FAMILIARITY_H

#include "classify/training.h"
#include "propagate/propagation.h"

/*
 * 1 near the labels, and lower for a row that may be of a class without one. Some graphs fall into many small clusters
 * of known classes, so it falls only for a row that is colder than nearly all the labels that came out right.
 * `is_right` says of each known row whether it was predicted rightly when it was left out. `clusters` is NULL, or gets
 * the record of unlabelled_clusters.h. O(rows + edges).
 */
bool measure_familiarity(const struct network *net, const struct training *t, const bool *is_right, float *familiarity,
                         struct matrix *clusters, struct error *error);

#endif
