/* The few lines with which `label` ends: the rows in each class, and anything doubtful. */
#ifndef SEEP_LABEL_OUTCOME_H
#define SEEP_LABEL_OUTCOME_H

#include "matrix/graph.h"
#include "matrix/scores.h"

struct outcome {
    const struct graph *w;
    const struct labels *y;
    const struct scores *f;
    const struct names *ids; /* may be NULL */
    double min_confidence;
};

/* On stderr, about the first trial. O(nodes + edges). */
bool outcome_report(const struct outcome *outcome, struct error *error);

#endif
