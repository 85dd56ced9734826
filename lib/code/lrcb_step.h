/*
 * One iteration of Algorithm 1, for lrcb.c.
 *
 * The paper's matrices have a column a sample; these have a row a sample, and are written in the basis V of
 * row_space.h. So row i of z is V' times column i of the paper's Z, which keeps every inner product, and the paper's
 * entry Z[k][i] is the product of row k of V with it. E and Y1 are X V times such rows.
 */
#ifndef SEEP_CODE_LRCB_STEP_H
#define SEEP_CODE_LRCB_STEP_H

#include "base/memory.h"
#include "code/lrcb_options.h"
#include "code/row_space.h"
#include "matching/greedy_matching.h"

/* Equation 11 makes E = (1 - kept) C, and then the new Y1 is mu kept C. So C stands for both. */
struct lrcb_row {
    double kept;
    double y2;
    double sum_error; /* 1'Z - 1 */
};

struct lrcb {
    const struct row_space *space;
    struct lrcb_options how; /* with the rank capped */
    int64_t iterations;
    bool has_converged;
    double mu, last_mu;
    double *z, *c;    /* rows x width, rows x the space's rank */
    double *l, *r;    /* L' and R' */
    double *j, *y3;   /* like z; NULL when lambda2 = 0, which keeps J = Z and Y3 = 0 */
    double *affinity; /* rows x rows */
    struct partner_lists s, last_s, earlier_s;
    struct lrcb_row *samples;
    double *scratch, *reflectors;
    struct arena arena;
};

/* Zero Z, J, E, S and multipliers, and L from the leading eigenvectors. The state borrows the space. */
bool lrcb_start(struct lrcb *state, const struct row_space *space, const struct lrcb_options *how, struct error *error);

/* Lines 2 to 11. */
bool lrcb_iterate(struct lrcb *state, struct error *error);

#endif
