/* Ridge regression on the classes' indicators, with an intercept, solved in the dual: a weight for each known row. */
#ifndef SEEP_CLASSIFY_DUAL_RIDGE_H
#define SEEP_CLASSIFY_DUAL_RIDGE_H

#include "classify/training.h"

/*
 * The cost is cubic in the rows, so many labels are cut into batches. A batch takes up to `quota` rows of each class,
 * and so has all the labels of a rare one.
 */
struct batching {
    int64_t quota, size, batches;
};

struct batching batching_for(const struct training *t);

/* List the `size` known rows of one batch. */
void batch_rows(const struct training *t, struct batching batching, int64_t batch, int64_t *rows);

/*
 * For each model solve (K + penalty / w) A + 1 b' = Y with 1'A = 0, where w evens out the classes and has mean 1.
 * kernel is count x count, over the listed rows. A is count x width, with zeros for rows left out, and b is width.
 */
bool dual_ridge_solve(const struct training *t, const int64_t *rows, int64_t count, const float *kernel, double penalty,
                      float *a, float *b, struct error *error);

#endif
