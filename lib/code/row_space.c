#include "code/row_space.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/blas.h"

#include <float.h>
#include <math.h>

/* Overwrite a Gram matrix with its eigenvectors, and find the rank. */
static bool decompose(double *gram, int64_t order, struct row_space *space, struct error *error)
{
    double trace = 0;
    for (int64_t i = 0; i < order; i++)
        trace += gram[i * order + i];
    if (!(trace < 1e100))
        return FAIL(error, "the rows are too long to multiply; scale them with normalize");
    if (!ALLOCATE(space->eigenvalue, order, error) || !symmetric_eigen(order, gram, space->eigenvalue, error))
        return false;
    double noise = space->eigenvalue[0] * DBL_EPSILON * (double)max64(order, 64);
    for (int64_t k = 0; k < order; k++)
        if (k <= space->columns && space->eigenvalue[k] > noise)
            space->rank++;
        else
            space->eigenvalue[k] = 0;
    return true;
}

static bool from_rows(const double *b, bool is_complete, double *gram, struct row_space *space, struct error *error)
{
    int64_t n = space->rows, p = space->columns + 1;
    gram_f64(n, p, as_is(b, p), 0, gram);
    if (!decompose(gram, n, space, error))
        return false;
    space->width = is_complete ? n : space->rank;
    if (!ALLOCATE(space->v, n * space->width, error))
        return false;
    for (int64_t i = 0; i < n; i++)
        for (int64_t k = 0; k < space->width; k++)
            space->v[i * space->width + k] = gram[k * n + i];
    return true;
}

/* With B'B = U diag(eigenvalue) U', V is B U / sqrt(eigenvalue). */
static bool from_columns(const double *b, double *gram, struct row_space *space, struct error *error)
{
    int64_t n = space->rows, p = space->columns + 1;
    gram_f64(p, n, transposed(b, p), 0, gram);
    if (!decompose(gram, p, space, error) || !ALLOCATE(space->v, n * space->rank, error))
        return false;
    space->width = space->rank;
    for (int64_t k = 0; k < space->rank; k++)
        for (int64_t j = 0; j < p; j++)
            gram[k * p + j] /= sqrt(space->eigenvalue[k]);
    multiply_f64(n, space->width, p, 1, as_is(b, p), transposed(gram, p), 0, space->v, space->width);
    return true;
}

bool row_space_find(const struct matrix *x, bool is_complete, struct row_space *space, struct error *error)
{
    int64_t n = x->rows, p = x->columns + 1, order = is_complete ? n : min64(n, p);
    *space = (struct row_space){.rows = n, .columns = x->columns};
    struct arena arena = {.error = error};
    double *b = ARENA_TAKE(&arena, double, size_product(n, p)), *gram = ARENA_TAKE(&arena, double, order *order);
    if (arena.failed)
        return arena_free(&arena);
#pragma omp parallel for
    for (int64_t i = 0; i < n; i++) {
        matrix_rows_f64(x, i, 1, b + i * p);
        b[i * p + x->columns] = 1;
    }
    bool ok = (order == n ? from_rows(b, is_complete, gram, space, error) : from_columns(b, gram, space, error)) &&
              ALLOCATE(space->image, p * space->rank, error);
    if (ok)
        multiply_f64(p, space->rank, n, 1, transposed(b, p), as_is(space->v, space->width), 0, space->image,
                     space->rank);
    arena_free(&arena);
    return ok;
}

void row_space_free(struct row_space *space)
{
    free(space->v);
    free(space->eigenvalue);
    free(space->image);
    *space = (struct row_space){0};
}
