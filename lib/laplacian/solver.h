/* Solves Laplacian systems by CHOLMOD or by conjugate gradients, whichever is cheaper, and checks the answer. */
#ifndef SEEP_LAPLACIAN_SOLVER_H
#define SEEP_LAPLACIAN_SOLVER_H

#include "laplacian/hierarchy.h"

enum solver_method { SOLVER_AUTO, SOLVER_CHOLMOD, SOLVER_CG };

/* By method, and then NULL. */
extern const char *const solver_names[];

struct solver_options {
    int method;       /* an enum solver_method */
    double tolerance; /* the largest error, as a share of the largest value in its column */
    bool is_rough;    /* iterate until a step gains about that much, and check nothing */
};

static inline struct solver_options solver_defaults(void)
{
    return (struct solver_options){.method = SOLVER_AUTO, .tolerance = 1e-9};
}

/* What all the systems on one graph share. Threads may share it too. */
struct solver {
    const struct hierarchy *h;
    struct solver_options options;
    bool is_direct;
    double direct_advantage; /* the expected time of iterating over that of factorising, or 0 without a pattern */
    struct cholesky_pattern *pattern; /* NULL if it was not worth finding */
};

/* Choose a method for `systems` Laplacians on h's graph with `columns` columns each. The choice ignores the thread
 * count. */
bool solver_open(struct solver *solver, const struct hierarchy *h, const struct solver_options *options,
                 int64_t systems, int64_t columns, struct error *error);
void solver_close(struct solver *solver);

/*
 * x holds the value of each held node and the source at each free one, and the sources are replaced by the solution.
 * Under SOLVER_AUTO, CHOLMOD takes over if the iteration fails. Fails rather than miss the tolerance, which happens
 * when some part of the graph hangs by edges that vanish in rounding beside its own.
 */
bool solver_solve(const struct solver *solver, const struct laplacian *a, struct unknowns x, struct error *error);

/* A generous estimate of what one solve on w holds. A solver of {0} counts as iterative. */
double solver_bytes(const struct solver *solver, const struct graph *w);

/* Whether a factorisation of this pattern ends in reasonable time, should all else fail. */
bool solver_can_afford(const struct cholesky_pattern *pattern);

#endif
