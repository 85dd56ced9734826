/* A dense matrix that is centred, times another, in single precision. */
#ifndef SEEP_CODE_DENSE_PRODUCT_H
#define SEEP_CODE_DENSE_PRODUCT_H

#include "matrix/matrix.h"

/*
 * out = (x - mean) map. The caller makes out, which is dense and float32. Unlike with BLAS, a row's bits do not depend
 * on its place among the others, so it has the same code in any batch. O(entries x out->columns).
 */
bool dense_product(const struct matrix *x, const double *mean, const double *map, struct matrix *out,
                   struct error *error);

#endif
