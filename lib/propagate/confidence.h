/* How far to trust each prediction. Of the scores it uses only which class is best. */
#ifndef SEEP_PROPAGATE_CONFIDENCE_H
#define SEEP_PROPAGATE_CONFIDENCE_H

#include "propagate/propagation.h"

/*
 * Fill in f->confidence from the share of the labels' heat (label_heat.h) that comes from the predicted class. It is 1
 * for a known label, and nears 0 where little heat arrives. seep-confidence(7) has the reasons. O(nodes + edges) a
 * trial.
 */
bool confidence_assess(const struct network *net, const struct labels *y, struct scores *f, struct error *error);

#endif
