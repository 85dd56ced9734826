/*
 * Which rows to label next: greedy facility location, where a label speaks for the rows that resemble it on the graph.
 */
#ifndef SEEP_ADVISE_SUGGEST_H
#define SEEP_ADVISE_SUGGEST_H

#include "advise/advice.h"
#include "propagate/propagation.h"

struct suggest_options {
    int64_t count, seed;
    const struct labels *asked; /* its skipped rows are not offered; may be NULL */
    bool has_probabilities;     /* the scores are those of a pool */
};

/*
 * Up to `count` rows without a label, of which a longer list only adds to the end. y and f may be NULL; with f,
 * doubtful rows count for more. O(nodes + edges), and a few milliseconds a row.
 */
bool suggest_rows(const struct network *net, const struct labels *y, const struct scores *f,
                  const struct suggest_options *how, struct advice *out, struct error *error);

#endif
