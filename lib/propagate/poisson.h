/* Poisson learning (Calder, Cook, Thorpe and Slepcev, 2020): the labels are sources and sinks, not boundary values. */
#ifndef SEEP_PROPAGATE_POISSON_H
#define SEEP_PROPAGATE_POISSON_H

#include "propagate/propagation.h"

struct poisson_options {
    struct solver_options solver;
    double blend; /* the weight of the centred harmonic solution beside this one's 1; see seep-poisson(1) */
    double leak;  /* the share of each degree that is added to the diagonal, in both */
    bool calibrate;
};

/*
 * Solve L u = Y minus its mean over the labels of the same component, with u of degree-weighted mean 0 in each.
 * A component whose labels are of one class scores 1 for it. One matrix serves all trials.
 * Fills all of f but the confidence. Fails rather than miss the tolerance.
 */
bool poisson_solve(const struct network *net, const struct labels *y, const struct poisson_options *how,
                   struct scores *f, struct error *error);

#endif
