#include "matrix/blas.h"

#include "base/numbers.h"

#include <cblas.h>
#include <lapacke.h>

enum { TILE_ROWS = 192, TILE_COLUMNS = 2048, WORTH_THREADS = 1 << 22 };

struct product {
    int64_t size; /* of a number: 4 or 8 */
    int64_t m, n, k;
    double alpha, beta;
    struct factor a, b;
    void *c;
    int64_t c_stride;
};

/* A side that cuts length into an even number of equal tiles, so that two cores end together. */
static int64_t tile_side(int64_t length, int64_t most)
{
    return length <= most ? max64(length, 1) : 8 * ceil_div(length, 16 * ceil_div(length, 2 * most));
}

static enum CBLAS_TRANSPOSE orientation(struct factor factor)
{
    return factor.is_transposed ? CblasTrans : CblasNoTrans;
}

static void multiply_tile(const struct product *p, int64_t top, int64_t left, int height, int width)
{
    const void *a = (const char *)p->a.values + p->size * (p->a.is_transposed ? top : top * p->a.stride);
    const void *b = (const char *)p->b.values + p->size * (p->b.is_transposed ? left * p->b.stride : left);
    void *c = (char *)p->c + p->size * (top * p->c_stride + left);
    int k = (int)p->k, a_stride = (int)max64(p->a.stride, 1), b_stride = (int)max64(p->b.stride, 1);
    if (p->size == sizeof(double))
        cblas_dgemm(CblasRowMajor, orientation(p->a), orientation(p->b), height, width, k, p->alpha, a, a_stride, b,
                    b_stride, p->beta, c, (int)p->c_stride);
    else
        cblas_sgemm(CblasRowMajor, orientation(p->a), orientation(p->b), height, width, k, (float)p->alpha, a, a_stride,
                    b, b_stride, (float)p->beta, c, (int)p->c_stride);
}

static void multiply_in_tiles(const struct product *p, int64_t most_columns, bool lower_only)
{
    int64_t height = tile_side(p->m, TILE_ROWS), width = tile_side(p->n, most_columns);
    int64_t across = ceil_div(p->n, width), tiles = ceil_div(p->m, height) * across;
#pragma omp parallel for schedule(dynamic) if (tiles > 1 && (double)p->m * p->n * p->k > WORTH_THREADS)
    for (int64_t tile = 0; tile < tiles; tile++) {
        int64_t top = tile / across * height, left = tile % across * width;
        if (!lower_only || left <= top)
            multiply_tile(p, top, left, (int)min64(height, p->m - top), (int)min64(width, p->n - left));
    }
}

void multiply_f64(int64_t m, int64_t n, int64_t k, double alpha, struct factor a, struct factor b, double beta,
                  double *c, int64_t c_stride)
{
    multiply_in_tiles(&(struct product){sizeof *c, m, n, k, alpha, beta, a, b, c, c_stride},
                      m > TILE_ROWS ? TILE_COLUMNS : 2 * TILE_ROWS, false);
}

void multiply_f32(int64_t m, int64_t n, int64_t k, float alpha, struct factor a, struct factor b, float beta, float *c,
                  int64_t c_stride)
{
    multiply_in_tiles(&(struct product){sizeof *c, m, n, k, alpha, beta, a, b, c, c_stride},
                      m > TILE_ROWS ? TILE_COLUMNS : 2 * TILE_ROWS, false);
}

static struct factor flipped(struct factor a)
{
    return (struct factor){a.values, a.stride, !a.is_transposed};
}

void gram_f64(int64_t n, int64_t k, struct factor a, double beta, double *c)
{
    multiply_in_tiles(&(struct product){sizeof *c, n, n, k, 1, beta, a, flipped(a), c, n}, TILE_ROWS, true);
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < i; j++)
            c[j * n + i] = c[i * n + j];
}

bool symmetric_eigen(int64_t n, double *a, double *eigenvalues, struct error *error)
{
    if (n > MOST_EIGEN_ORDER)
        return FAIL(error, "an eigenproblem of order %" PRId64 " is past the limit of %d", n, MOST_EIGEN_ORDER);
    /* LAPACK sorts upwards and writes columns: those of -A, read as rows, are what is wanted. */
    for (int64_t i = 0; i < n * n; i++)
        a[i] = -a[i];
    int status = LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'L', (int)n, a, (int)max64(n, 1), eigenvalues);
    for (int64_t i = 0; i < n; i++)
        eigenvalues[i] = -eigenvalues[i];
    return status == 0 ||
           FAIL(error, "the eigenvalues of a matrix of order %" PRId64 " %s", n,
                status == LAPACK_WORK_MEMORY_ERROR ? "need more memory than there is" : "did not converge");
}
