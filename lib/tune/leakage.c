#include "tune/leakage.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "code/basis.h"
#include "laplacian/lanes.h"
#include "matrix/blas.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 4, DEGREE = 9, SPARE_VECTORS = 8, SUMS = 8 };

/* Damping less than the eigenvalues under this would make the basis too ill-conditioned to mend. */
static const double LOWEST_EDGE = 0.6;

/* A = D^-1/2 W D^-1/2, whose greatest eigenvalues are 1 less the Laplacian's smallest. */
struct adjacency {
    const struct graph *w;
    double *weight;
};

static void normalise_weights(struct adjacency *a, double *strength)
{
    const struct graph *w = a->w;
    for (int64_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            strength[i] += w->weight[e];
    for (int64_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            a->weight[e] = w->weight[e] > 0 ? w->weight[e] / sqrt(strength[i] * strength[w->neighbour[e]]) : 0;
}

/* For `count` columns of row i, whose sums stay in registers if that is a constant. */
INLINED void multiply_lanes(const struct adjacency *a, int64_t i, int64_t width, int64_t count, double scale,
                            const double *from, double *to)
{
    double sum[SUMS] = {0};
    for (int64_t e = a->w->start[i]; e < a->w->start[i + 1]; e++)
#pragma omp simd
        for (int64_t k = 0; k < count; k++)
            sum[k] += a->weight[e] * from[a->w->neighbour[e] * width + k];
    for (int64_t k = 0; k < count; k++)
        to[k] += scale * sum[k];
}

VECTORISED static void multiply_row(const struct adjacency *a, int64_t i, int64_t width, double scale, double centre,
                                    const double *from, double kept, double *restrict row)
{
    for (int64_t k = 0; k < width; k++)
        row[k] = kept * row[k] - scale * centre * from[i * width + k];
    int64_t k = 0;
    for (; k + SUMS <= width; k += SUMS)
        multiply_lanes(a, i, width, SUMS, scale, from + k, row + k);
    if (k < width)
        multiply_lanes(a, i, width, width - k, scale, from + k, row + k);
}

/* to = scale (A - centre) from + kept to */
static void multiply(const struct adjacency *a, int64_t width, double scale, double centre, const double *from,
                     double kept, double *to)
{
#pragma omp parallel for schedule(static)
    for (int64_t i = 0; i < a->w->nodes; i++)
        multiply_row(a, i, width, scale, centre, from, kept, to + i * width);
}

/* Apply the Chebyshev polynomial that stays small on the eigenvalues from -1 to `edge`. */
static void amplify(const struct adjacency *a, double edge, struct matrix *basis, double *spare)
{
    const double centre = (edge - 1) / 2, radius = (edge + 1) / 2;
    double *newer = basis->values, *older = spare;
    for (int degree = 1; degree <= DEGREE; degree++) {
        multiply(a, basis->columns, (degree > 1 ? 2 : 1) / radius, centre, newer, degree > 1 ? -1 : 0, older);
        double *next = older;
        older = newer;
        newer = next;
    }
    memmove(basis->values, newer, (size_t)matrix_entries(basis) * sizeof *newer);
}

static bool ritz_values(const struct adjacency *a, const struct matrix *basis, double *spare, double *small,
                        double *values, struct error *error)
{
    const int64_t width = basis->columns;
    multiply(a, width, 1, 0, basis->values, 0, spare);
    multiply_f64(width, width, basis->rows, 1, transposed(basis->values, width), as_is(spare, width), 0, small, width);
    return symmetric_eigen(width, small, values, error);
}

bool graph_leakage(const struct graph *w, int64_t groups, double *leakage, struct error *error)
{
    const int64_t n = w->nodes, width = min64(n, ceil_div(groups + groups / 2 + SPARE_VECTORS, SUMS) * SUMS);
    struct arena arena = {.error = error};
    struct matrix basis = {0};
    struct adjacency a = {w, ARENA_TAKE(&arena, double, w->start[n])};
    double *strength = ARENA_TAKE(&arena, double, n), *spare = ARENA_TAKE(&arena, double, size_product(n, width));
    double *small = ARENA_TAKE(&arena, double, size_product(width, width)), *values = ARENA_TAKE(&arena, double, width);
    bool ok = !arena.failed && basis_start(&basis, n, width, 1, error);
    if (ok)
        normalise_weights(&a, strength);
    for (int round = 0; ok && round < ROUNDS; round++) {
        amplify(&a, round == 0 ? LOWEST_EDGE : fmax(LOWEST_EDGE, values[basis.columns - 1]), &basis, spare);
        ok = basis_orthonormalise(&basis, width, values, error) && ritz_values(&a, &basis, spare, small, values, error);
    }
    *leakage = 0;
    for (int64_t k = 1; ok && k < groups; k++)
        *leakage += (k < basis.columns ? fmax(0, 1 - values[k]) : 1) / (double)(groups - 1);
    matrix_free(&basis);
    return arena_free(&arena) && ok;
}
