/* A smaller stream: some classes, or some rows of each. */
#ifndef SEEP_EXPERIMENT_SUBSET_H
#define SEEP_EXPERIMENT_SUBSET_H

#include "stream/bundle.h"

struct subset_options {
    struct names classes; /* each a class, or classes with commas between; none means all */
    int64_t per_class;    /* or 0, for every row */
    int64_t seed;
};

/*
 * Cut every row axis down to the rows chosen by `truth`, or else by `y`, in their old order.
 * Rows that had only numbers keep them, as ids. A record that cannot be cut is dropped with a notice.
 */
bool take_subset(struct bundle *bundle, const struct subset_options *how, struct error *error);

#endif
