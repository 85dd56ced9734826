/* A smaller stream: some classes, some rows of each, or a random sample. */
#ifndef SEEP_EXPERIMENT_SUBSET_H
#define SEEP_EXPERIMENT_SUBSET_H

#include "stream/bundle.h"
#include "stream/stream_file.h"

struct subset_options {
    struct names classes; /* each a class, or classes with commas between; none means all */
    int64_t per_class;    /* or 0, for every row */
    int64_t rows;         /* if not 0, in place of those two: the labelled rows, and others up to so many */
    int64_t seed;
};

/*
 * Cut every row axis down to the rows chosen by `truth`, or else by `y`, in their old order.
 * Only those are held, but for graphs and scores. The bundle starts empty.
 * Rows that had only numbers keep them, as ids. A record that cannot be cut is dropped with a notice.
 */
bool take_subset(const struct stream_file *file, const struct subset_options *how, struct bundle *bundle,
                 struct error *error);

#endif
