/* Iterative refinement, which turns an approximate solver into one that is right or says that it is not. */
#ifndef SEEP_LAPLACIAN_REFINE_H
#define SEEP_LAPLACIAN_REFINE_H

#include "laplacian/cholesky.h"
#include "laplacian/multigrid.h"

/* One lane is kept for the check. */
enum { PANEL_COLUMNS = LANES - 1 };

/* An approximate solver: one of the two is set. */
struct corrector {
    struct cholesky *factor;
    struct multigrid *multigrid;
    bool is_trusted; /* one pass of the multigrid is taken as it is */
};

/* Solve for up to PANEL_COLUMNS columns of x, as solver_solve does. A failure leaves them as they were. */
bool refine(const struct laplacian *a, struct corrector corrector, double tolerance, struct unknowns x,
            struct span columns, struct error *error);

#endif
