/* Which known labels look wrong: those that the other labels, seen through the graph, contradict. */
#ifndef SEEP_ADVISE_AUDIT_H
#define SEEP_ADVISE_AUDIT_H

#include "advise/advice.h"
#include "propagate/propagation.h"

/*
 * Every labelled row, most doubtful first. The score is r / (r + s), where s is the support for the row's class from
 * the other labels and r that for its strongest rival. It costs a solve for up to 15 columns a class, however many
 * labels.
 */
bool audit_labels(const struct network *net, const struct labels *y, struct advice *out, struct error *error);

#endif
