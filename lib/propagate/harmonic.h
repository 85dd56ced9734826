/* The harmonic solution (Zhu, Ghahramani and Lafferty, 2003): each row is the weighted mean of its neighbours. */
#ifndef SEEP_PROPAGATE_HARMONIC_H
#define SEEP_PROPAGATE_HARMONIC_H

#include "propagate/propagation.h"

struct harmonic_options {
    struct solver_options solver;
    bool class_mass; /* the paper's equation 9, with each class's share of the labels as its prior */
};

/*
 * A score is the chance that a random walk from the row first meets a label of the class. Fills all of f but the
 * confidence. Fails rather than miss the tolerance.
 */
bool harmonic_solve(const struct network *net, const struct labels *y, const struct harmonic_options *how,
                    struct scores *f, struct error *error);

/*
 * One trial by a solver that is open, into `score`, which is rows x classes and zero.
 * `leak` is as in struct laplacian.
 */
bool harmonic_trial(const struct network *net, const struct solver *solver, const double *leak, const int32_t *label,
                    const uint8_t *reached, struct unknowns score, struct error *error);

/* The same from any values at the labelled rows that are not negative. */
bool harmonic_extend(const struct network *net, const struct solver *solver, const double *leak, const int32_t *label,
                     const uint8_t *reached, struct unknowns score, struct error *error);

#endif
