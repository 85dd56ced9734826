/* A short vector for each row, such that rows which a random walk easily joins point the same way. */
#ifndef SEEP_ADVISE_SIGNATURE_H
#define SEEP_ADVISE_SIGNATURE_H

#include "propagate/propagation.h"

enum { SIGNATURE = 90 };

/*
 * Each coordinate is noise that has been smoothed over the graph, so the cosine of two signatures estimates that of the
 * rows' personalised PageRank vectors. Returns rows x SIGNATURE numbers for the caller to free, or NULL. Each row has
 * length 1, or 0 if it has no edges. O(nodes + edges).
 */
float *signatures_draw(const struct network *net, int64_t seed, struct error *error);

#endif
