#include "vision/sis_assignment.h"

#include "base/numbers.h"
#include "base/select.h"
#include "code/lasso.h"
#include "matrix/blas.h"
#include "matrix/components.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* The paper's C: a vector is coded by C times as many of its nearest as it has numbers. */
#define NEIGHBOURHOOD 1.5
#define TOLERANCE 1e-8

/* The words come first and the patches after them. */
static bool find_cosines(const struct matrix *words, const float *patches, int64_t n, double *gram, struct error *error)
{
    int64_t d = words->columns;
    double *unit;
    if (!ALLOCATE(unit, n * d, error))
        return false;
    matrix_rows_f64(words, 0, words->rows, unit);
    elements_to_f64(ELEMENT_F32, patches, (n - words->rows) * d, unit + words->rows * d);
    for (double *row = unit; row < unit + n * d; row += d) {
        double length = sqrt(cblas_ddot((int)d, row, 1, row, 1));
        cblas_dscal((int)d, length > 0 ? 1 / length : 0, row, 1);
    }
    gram_f64(n, d, as_is(unit, d), 0, gram);
    free(unit);
    return true;
}

/* The k others with the largest cosines, the earliest among equals. atoms has room for one more. */
static void choose_atoms(double *cosines, int64_t n, int64_t self, int64_t k, double *scratch, int32_t *atoms)
{
    double own = cosines[self];
    cosines[self] = -INFINITY;
    memcpy(scratch, cosines, (size_t)n * sizeof *scratch);
    select_rank(scratch, n, n - k);
    const double least = scratch[n - k];
    int64_t above = 0, chosen = 0;
    for (int64_t j = n - k; j < n; j++)
        above += scratch[j] > least;
    for (int64_t j = 0, ties = k - above; j < n; j++) {
        atoms[chosen] = (int32_t)j;
        chosen += cosines[j] > least;
        if (cosines[j] == least && ties-- > 0)
            chosen++;
    }
    cosines[self] = own;
}

/* Equation 7. */
static bool add_shares(int64_t row, const int32_t *atoms, const double *x, int64_t k, struct edge_list *edges,
                       struct error *error)
{
    double total = 0;
    for (int64_t a = 0; a < k; a++)
        total += x[a] > 0 ? x[a] : 0;
    for (int64_t a = 0; a < k; a++)
        if (x[a] > 0 && !edge_list_add(edges, row, atoms[a], x[a] / total, error))
            return false;
    return true;
}

static bool build_graph(const struct matrix *words, const float *patches, int64_t n, double penalty, struct graph *w,
                        struct error *error)
{
    int64_t k = min64(lround(NEIGHBOURHOOD * (double)words->columns), n - 1);
    struct arena arena = {.error = error};
    double *gram = ARENA_TAKE(&arena, double, n *n), *scratch = ARENA_TAKE(&arena, double, n),
           *x = ARENA_TAKE(&arena, double, k);
    int32_t *atoms = ARENA_TAKE(&arena, int32_t, k + 1);
    struct lasso *lasso = lasso_new(&arena, k);
    struct edge_list edges = {0};
    bool ok = !arena.failed && find_cosines(words, patches, n, gram, error);
    for (int64_t i = 0; ok && i < n; i++) {
        choose_atoms(gram + i * n, n, i, k, scratch, atoms);
        struct lasso_problem problem = {
            .gram = gram, .stride = n, .correlation = gram + i * n, .atoms = atoms, .count = k, .penalty = penalty};
        ok = (lasso_solve(lasso, &problem, x) || FAIL(error, "a lasso did not converge; try a larger --penalty")) &&
             add_shares(i, atoms, x, k, &edges, error);
    }
    ok = ok && graph_from_edges(n, edges.edges, edges.count, MERGE_HALF_SUM, w, error);
    free(edges.edges);
    return arena_free(&arena) && ok;
}

/* The weighted sum of z over a node's neighbours. */
static double pull(const struct graph *w, int64_t node, const double *z)
{
    double sum = 0;
    for (int64_t e = w->start[node]; e < w->start[node + 1]; e++)
        sum += w->weight[e] * z[w->neighbour[e]];
    return sum;
}

/* Conjugate gradients for (D - W) z = 1 on the free nodes, with z = 0 on the others. */
static bool solve_for_ones(const struct graph *w, const bool *is_free, double *z, struct error *error)
{
    int n = (int)w->nodes;
    struct arena arena = {.error = error};
    double *residual = ARENA_TAKE(&arena, double, n), *step = ARENA_TAKE(&arena, double, n);
    double *change = ARENA_TAKE(&arena, double, n), *degree = ARENA_TAKE(&arena, double, n);
    if (arena.failed)
        return arena_free(&arena);
    for (int i = 0; i < n; i++) {
        residual[i] = step[i] = is_free[i];
        degree[i] = cblas_dasum((int)graph_degree(w, i), w->weight + w->start[i], 1);
    }
    double size = cblas_ddot(n, residual, 1, residual, 1), goal = TOLERANCE * TOLERANCE * size;
    for (int round = 0; size > goal && round < 10 * n; round++) {
        for (int i = 0; i < n; i++)
            change[i] = is_free[i] ? degree[i] * step[i] - pull(w, i, step) : 0;
        double length = size / cblas_ddot(n, step, 1, change, 1), before = size;
        cblas_daxpy(n, length, step, 1, z, 1);
        cblas_daxpy(n, -length, change, 1, residual, 1);
        size = cblas_ddot(n, residual, 1, residual, 1);
        for (int i = 0; i < n; i++)
            step[i] = residual[i] + size / before * step[i];
    }
    return arena_free(&arena) &&
           (size <= goal || FAIL(error, "the words did not spread over the patches; try another --penalty"));
}

/*
 * Equation 4 gives the shares as (D - W)^-1 W over the patches. Only their sums are wanted, and the matrix is
 * symmetric, so one solve for a vector of ones stands in for one for each word.
 */
static bool propagate(const struct graph *w, int64_t words, double *histogram, bool *reached, struct error *error)
{
    struct arena arena = {.error = error};
    int32_t *component = ARENA_TAKE(&arena, int32_t, w->nodes);
    bool *is_free = ARENA_TAKE(&arena, bool, w->nodes);
    double *z = ARENA_TAKE(&arena, double, w->nodes);
    if (arena.failed)
        return arena_free(&arena);
    graph_components(w, EVERY_EDGE, component);
    int64_t last_with_word = 0;
    for (int64_t i = 0; i < words; i++)
        last_with_word = max64(last_with_word, component[i]);
    for (int64_t i = words; i < w->nodes; i++)
        reached[i - words] = is_free[i] = component[i] <= last_with_word;
    bool ok = solve_for_ones(w, is_free, z, error);
    for (int64_t i = 0; ok && i < words; i++)
        histogram[i] += fmax(pull(w, i, z), 0);
    return arena_free(&arena) && ok;
}

bool sis_assign(const struct matrix *words, const float *patches, int64_t count, double penalty, double *histogram,
                bool *reached, struct error *error)
{
    int64_t n = words->rows + count;
    struct graph w = {0};
    bool ok = (n <= MOST_SIS_NODES || FAIL(error,
                                           "%" PRId64 " patches and words are past the limit of %d for --assign sis; "
                                           "use pack --resize, or a larger dense-sift --step",
                                           n, MOST_SIS_NODES)) &&
              build_graph(words, patches, n, penalty, &w, error) &&
              propagate(&w, words->rows, histogram, reached, error);
    graph_free(&w);
    return ok;
}
