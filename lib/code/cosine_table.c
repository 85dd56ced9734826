#include "code/cosine_table.h"

#include "code/scaling.h"
#include "matrix/blas.h"
#include "search/hit.h"
#include "search/kernel_choice.h"

#include <cblas.h>
#include <lapacke.h>

/* A row nearer than this to the span of the others, squared, makes the table's inverse too rough to use. */
#define LEAST_SEPARATION 1e-6

bool cosine_table_fill(const struct space *space, double *table, struct error *error)
{
    int64_t n = space->rows;
    if (space_is_sparse(space)) {
#pragma omp parallel for schedule(dynamic)
        for (int64_t i = 0; i < n; i++)
            for (int64_t j = 0; j <= i; j++)
                table[i * n + j] = table[j * n + i] = space_similarity(space, i, j);
        return true;
    }
    struct matrix unit = {0};
    bool ok = matrix_densify(&space->part[0], ELEMENT_F64, &unit, error) &&
              scale_in_place(&unit, 0, &(struct scaling){.unit = true}, NULL, error);
    if (ok)
        gram_f64(n, unit.columns, as_is(unit.values, unit.columns), 0, table);
    matrix_free(&unit);
    return ok;
}

static uint64_t as_hit(const double *row, int64_t j)
{
    return hit_make((float)(1 - row[j]), j);
}

void cosine_table_nearest(const double *table, int64_t rows, int64_t i, int64_t k, uint64_t *hits, int32_t *nearest)
{
    const double *row = table + i * rows;
    for (int64_t j = 0; j < rows; j++)
        hits[j] = as_hit(row, j);
    hits[i] = UINT64_MAX;
    hits_select(hits, rows, k);
    uint64_t farthest = 0;
    for (int64_t a = 0; a < k; a++)
        farthest = hits[a] > farthest ? hits[a] : farthest;
    for (int32_t j = 0, found = 0; found < k; j++) {
        nearest[found] = j;
        found += (as_hit(row, j) <= farthest) & (j != i);
    }
}

/* With P the inverse, the coefficient of row j in row i's projection is -P_ij / P_ii. */
bool cosine_table_project(double *table, int64_t rows)
{
    int n = (int)rows;
    if (LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', n, table, n) || LAPACKE_dpotri(LAPACK_COL_MAJOR, 'L', n, table, n))
        return false;
    for (int64_t i = 0; i < rows; i++) {
        double *row = table + i * rows;
        if (!(row[i] < 1 / LEAST_SEPARATION))
            return false;
        for (int64_t j = i + 1; j < rows; j++)
            table[j * rows + i] = row[j];
        cblas_dscal(n, -1 / row[i], row, 1);
    }
    return true;
}
