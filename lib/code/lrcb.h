/* Low-rank coding with a b-matching constraint (Li and Fu, 2013, Algorithm 1). */
#ifndef SEEP_CODE_LRCB_H
#define SEEP_CODE_LRCB_H

#include "code/lrcb_options.h"
#include "matrix/fit.h"
#include "matrix/matrix.h"

/* Refuse a job that cannot be done. columns may be 0 while it is not yet known. */
bool lrcb_check(int64_t rows, int64_t columns, const struct lrcb_options *how, struct error *error);

/*
 * A code for each row of x, in x's working type, and in fit the linear map that comes closest to them.
 * An iteration is O(rows^3), or with lambda2 = 0 O(rows columns rank); there are about 50.
 */
bool lrcb_code(const struct matrix *x, const struct lrcb_options *how, struct matrix *z, struct fit *fit,
               struct error *error);

#endif
