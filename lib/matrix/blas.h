/*
 * Dense products on all cores. The tiles depend on the shapes alone, so the thread count changes no bit.
 * Inside a parallel loop they run on the calling thread. All arrays are row-major.
 */
#ifndef SEEP_MATRIX_BLAS_H
#define SEEP_MATRIX_BLAS_H

#include "base/error.h"

/* A factor of a product: an array whose stored rows are `stride` numbers apart, or its transpose. */
struct factor {
    const void *values;
    int64_t stride;
    bool is_transposed;
};

static inline struct factor as_is(const void *values, int64_t stride)
{
    return (struct factor){values, stride, false};
}

static inline struct factor transposed(const void *values, int64_t stride)
{
    return (struct factor){values, stride, true};
}

/* C = alpha A B + beta C, where A is m x k and B is k x n. */
void multiply_f64(int64_t m, int64_t n, int64_t k, double alpha, struct factor a, struct factor b, double beta,
                  double *c, int64_t c_stride);
void multiply_f32(int64_t m, int64_t n, int64_t k, float alpha, struct factor a, struct factor b, float beta, float *c,
                  int64_t c_stride);

/* C = A A' + beta C, where A is n x k and C is n x n and symmetric, for little over half the work. */
void gram_f64(int64_t n, int64_t k, struct factor a, double beta, double *c);

/* LAPACK counts its workspace in an int: 2 n^2 numbers for an eigenproblem, and 4 n^2 for singular vectors. */
enum { MOST_EIGEN_ORDER = 32000, MOST_SVD_ORDER = 23000 };

/* Overwrite the symmetric n x n array a with its eigenvectors, one a row, by descending eigenvalue. O(n^3). */
bool symmetric_eigen(int64_t n, double *a, double *eigenvalues, struct error *error);

#endif
