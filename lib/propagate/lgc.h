/* Learning with local and global consistency (Zhou, Bousquet, Lal, Weston and Schoelkopf, 2003). */
#ifndef SEEP_PROPAGATE_LGC_H
#define SEEP_PROPAGATE_LGC_H

#include "propagate/propagation.h"

struct lgc_options {
    struct solver_options solver;
    double alpha; /* strictly between 0 and 1 */
};

/*
 * F = (1 - alpha) (I - alpha S)^-1 Y, where S = D^-1/2 W D^-1/2. Scores die away exponentially with distance; each
 * row is resolved on its own scale, and one whose scores underflow is unreached. Fills all of f but the confidence.
 */
bool lgc_solve(const struct network *net, const struct labels *y, const struct lgc_options *how, struct scores *f,
               struct error *error);

#endif
