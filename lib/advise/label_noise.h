/*
 * The chance that a label is wrong, by Bayes's rule. Some share of the labels are slips, each to any other class alike.
 * The true class has the probability that the other labels gave it, raised to some power and normalised. Neither the
 * share nor the power is known, so both are integrated out.
 */
#ifndef SEEP_ADVISE_LABEL_NOISE_H
#define SEEP_ADVISE_LABEL_NOISE_H

#include "advise/advice.h"

/*
 * Set the score of each label, and suggest its likeliest class. `chances` has a pointer for each, to `classes`
 * probabilities. A label with NULL is left as it is. O(labels x classes).
 */
bool weigh_label_noise(const double *const *chances, int64_t classes, double usual_power, struct advice *labels,
                       struct error *error);

#endif
