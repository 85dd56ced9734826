/* Move the decision boundaries of centred scores to fit the known labels; see seep-poisson(1). */
#ifndef SEEP_PROPAGATE_CALIBRATE_H
#define SEEP_PROPAGATE_CALIBRATE_H

#include "propagate/propagation.h"

/*
 * Shift and scale each class's column of one trial's scores, rows x classes, in the component with the most labels.
 * Nothing changes unless the classes' smoothed scores at their own labels differ by more than chance, so never with
 * one label a class. At most O(edges x classes).
 */
bool calibrate_scores(const struct network *net, const int32_t *label, int64_t classes, double *score,
                      struct error *error);

#endif
