/* From pooled logits to a row's probabilities, its class and its confidence. */
#ifndef SEEP_POOL_DECISION_H
#define SEEP_POOL_DECISION_H

#include "classify/training.h"

/* An entry for each class that has a label. */
struct decision_rule {
    int64_t classes;
    const double *bias;
    const double *share;   /* of the labels; a close call goes to the rarer class */
    const int32_t *column; /* where its probability goes */
};

/* By logit plus bias; the first among equals. */
int64_t likeliest_class(const float *logits, const double *bias, int64_t classes);

/*
 * Write the probabilities, and return the chance that the chosen class is right. The chosen class is always the
 * greatest, so where it is not the likeliest it is raised to just above that. `familiarity` is 1, or falls to 0 for a
 * row that is far from every label and may be of a class that has none.
 */
double decide(const struct decision_rule *rule, const float *logits, double familiarity, double *probabilities);

/*
 * Equal numbers of labels say nothing of the classes' shares. Then move the biases towards the shares that
 * expectation-maximisation finds in the sample (Saerens, Latinne and Decaestecker, 2002). `logits` are the sample's.
 */
bool adapt_to_shares(const struct training *t, const float *logits, double *bias, struct error *error);

#endif
