/* The lasso on a Gram matrix: minimise |f - Gx|^2 / 2 + penalty |x|_1. */
#ifndef SEEP_CODE_LASSO_H
#define SEEP_CODE_LASSO_H

#include "base/memory.h"

struct lasso_problem {
    const double *gram;        /* inner products of a dictionary's atoms, both triangles */
    int64_t stride;            /* from one row of gram to the next */
    const double *correlation; /* each atom's inner product with f, indexed like a row of gram */
    const int32_t *atoms;      /* the atoms that may be used; NULL means 0 to count - 1 */
    int64_t count;
    double penalty;   /* may be 0 when nonnegative, which is non-negative least squares */
    bool nonnegative; /* also ask that x >= 0 */
};

/* One thread's scratch space. */
struct lasso;

/* For problems of at most `capacity` usable atoms: 12 capacity^2 bytes, from the arena. */
struct lasso *lasso_new(struct arena *arena, int64_t capacity);

/*
 * Write the `count` coefficients to x, in the order of `atoms`.  The answer is exact up to
 * rounding, for atoms of about unit length; repeated, dependent and zero atoms are fine.
 * About count s^2 operations for s nonzeros, and no allocation.
 * Returns false if rounding kept it from finishing.
 */
bool lasso_solve(struct lasso *work, const struct lasso_problem *problem, double *x);

/* The same, starting from an x that solved the problem before some atoms were added to it. */
bool lasso_resume(struct lasso *work, const struct lasso_problem *problem, double *x);

/* An atom is worth using when its correlation with the residual passes the penalty by this. */
#define LASSO_TOLERANCE 1e-11

#endif
