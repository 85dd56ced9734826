/* Shift each class's scores until it is the best class of a given number of rows. */
#ifndef SEEP_PROPAGATE_SIZE_CONSTRAINT_H
#define SEEP_PROPAGATE_SIZE_CONSTRAINT_H

#include "base/error.h"

/*
 * score is all rows x classes, and only the `count` listed rows are assigned, `wanted` to each class, in all count.
 * shift is the start and the result: row i goes to the class c with the greatest score[i][c] + shift[c].
 * This is coordinate ascent on the dual of the assignment problem; a sweep costs O(count classes). It stops within a
 * thousandth of the rows, or when tied rows let it come no nearer.
 */
bool size_constraint_fit(const float *score, int64_t classes, const int32_t *rows, int64_t count, const double *wanted,
                         double *shift, struct error *error);

#endif
