/*
 * Threshold dynamics under size constraints, as in Poisson MBO (Calder, Cook, Thorpe and Slepcev, 2020): let the
 * predicted classes diffuse a little, add back the first scores, shift the classes until their sizes fit, and repeat.
 */
#ifndef SEEP_PROPAGATE_BALANCE_H
#define SEEP_PROPAGATE_BALANCE_H

#include "matrix/graph.h"
#include "matrix/scores.h"

enum size_rule {
    SIZES_GIVEN,    /* in proportion to `counts` */
    SIZES_EQUAL,    /* all alike */
    SIZES_LABELLED, /* in proportion to each trial's known labels */
    SIZES_AUTO,     /* whichever of a few starts ends in the best cut of the graph */
};

/* "equal", "labelled" or "auto"; any other word is SIZES_GIVEN, the name of a file. */
enum size_rule size_rule_named(const char *word);

/*
 * Refine f's scores in place; its confidences are then stale. Known and unreached rows keep their state, and the sizes
 * are shares of the reached rows. w has no negative weight. O(edges classes) a trial.
 */
bool balance_scores(const struct graph *w, const struct labels *y, enum size_rule rule, const double *counts,
                    struct scores *f, struct error *error);

#endif
