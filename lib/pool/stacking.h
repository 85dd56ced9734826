/*
 * Stacking (Wolpert, 1992): weights for the learners' scores, under which the labels that were left out are likeliest.
 * With few labels they stay near a Bayesian average of the learners.
 */
#ifndef SEEP_POOL_STACKING_H
#define SEEP_POOL_STACKING_H

#include "classify/training.h"

struct candidate {
    const float *scores; /* of the sample by every model, each at unit spread */
    double prior;        /* a head start, in nats */
    double weight;       /* the result; 0 for one that adds too little to be worth its time */
};

/* The weights when no label can be left out. Needs no scores. */
void weigh_by_priors(const struct training *t, struct candidate *candidates, int count);

/* `bias` is NULL, or gets a logit to add for each class. */
bool stack_candidates(const struct training *t, struct candidate *candidates, int count, double *bias,
                      struct error *error);

#endif
