/* A sparse matrix times a dense one, less a matrix of rank one: the product of a sparse matrix that is centred. */
#ifndef SEEP_CODE_SPARSE_PRODUCT_H
#define SEEP_CODE_SPARSE_PRODUCT_H

#include "matrix/matrix.h"

/*
 * out = x map - scale offset', where a NULL scale is all ones. The caller makes out, which is dense.
 * The sums are made in `precision`: ELEMENT_F64, or ELEMENT_F32 in half the time. O(entries x out->columns).
 */
bool sparse_product(const struct matrix *x, const double *map, const double *scale, const double *offset,
                    enum element precision, struct matrix *out, struct error *error);

#endif
