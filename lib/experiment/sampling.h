/* Random rows of each class: the labels that an experiment reveals, or the rows that it keeps. */
#ifndef SEEP_EXPERIMENT_SAMPLING_H
#define SEEP_EXPERIMENT_SAMPLING_H

#include "matrix/labels.h"

struct sampling {
    int64_t per_class; /* or 0, to use the fraction */
    double fraction;   /* of each class, to the nearest row and at least one */
    int64_t trials, seed;
};

/*
 * Labels that are unknown but for the drawn rows of `all`, which has one trial.
 * A trial's draw depends only on the labels, the seed and its number, and a larger draw contains a smaller one.
 * Fails if a class has fewer than per_class rows.
 */
bool sample_labels(const struct labels *all, const struct sampling *how, struct labels *drawn, struct error *error);

#endif
