/* The lasso of one row over many others, of which few will be used. All rows count as of unit length. */
#ifndef SEEP_CODE_WORKING_SET_H
#define SEEP_CODE_WORKING_SET_H

#include "base/memory.h"
#include "search/space.h"

/* One thread's scratch space. */
struct working_set;

/* For `count` atoms a row. The space is cosine, on a working type, without zero rows. */
struct working_set *working_set_new(struct arena *arena, const struct space *space, int64_t count, double penalty,
                                    bool nonnegative);

/* Write a coefficient for each of the rows `atoms` to x. A few passes over them, and lasso_resume on the best. */
bool working_set_solve(struct working_set *set, int64_t row, const int32_t *atoms, double *x, struct error *error);

/* A smaller penalty is lost in the rounding of a single-precision residual. */
#define LEAST_PENALTY 1e-6

#endif
