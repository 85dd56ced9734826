#include "code/basis.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "matrix/blas.h"

#include <math.h>
#include <string.h>

/* An eigenvalue below this share of the largest is rounding. */
static const double NULL_SHARE = 1e-11;

bool basis_start(struct matrix *b, int64_t rows, int64_t width, int64_t seed, struct error *error)
{
    if (!matrix_dense(b, rows, width, ELEMENT_F64, error))
        return false;
#pragma omp parallel for
    for (int64_t i = 0; i < rows; i++) {
        struct random random = random_substream(seed, i);
        for (int64_t k = 0; k < width; k++)
            ((double *)b->values)[i * width + k] = width == rows ? i == k : random_uniform(&random) - 0.5;
    }
    return true;
}

bool gram_decompose(int64_t order, double *gram, double *eigenvalue, int64_t *rank, struct error *error)
{
    if (elements_find_non_finite(ELEMENT_F64, gram, order * order) >= 0)
        return FAIL(error, "the vectors are too large to square; scale them with normalize first");
    if (!symmetric_eigen(order, gram, eigenvalue, error))
        return false;
    for (*rank = 0; *rank < order && eigenvalue[*rank] > NULL_SHARE * fabs(eigenvalue[0]);)
        ++*rank;
    return true;
}

bool basis_orthonormalise(struct matrix *b, int64_t most, double *eigenvalue, struct error *error)
{
    const int64_t width = b->columns, block = 1024;
    double *values = b->values;
    int64_t rank = 0;
    struct arena arena = {.error = error};
    double *turn = ARENA_TAKE(&arena, double, size_product(width, width));
    double *turned = ARENA_TAKE(&arena, double, size_product(block, width));
    if (arena.failed)
        return arena_free(&arena);
    gram_f64(width, b->rows, transposed(values, width), 0, turn);
    const bool ok = gram_decompose(width, turn, eigenvalue, &rank, error);
    rank = min64(rank, most);
    for (int64_t k = 0; k < rank * width; k++)
        turn[k] /= sqrt(eigenvalue[k / width]);
    for (int64_t first = 0; rank > 0 && first < b->rows; first += block) {
        const int64_t count = min64(block, b->rows - first);
        multiply_f64(count, rank, width, 1, as_is(values + first * width, width), transposed(turn, width), 0, turned,
                     rank);
        memcpy(values + first * rank, turned, (size_t)(count * rank) * sizeof *turned);
    }
    b->columns = rank;
    return arena_free(&arena) && ok;
}
