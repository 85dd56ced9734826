#include "laplacian/cholesky.h"

#include "base/threads.h"

#include <suitesparse/cholmod.h>

enum { BYTES_AN_ENTRY = 18 }; /* of the factor, at the peak */

struct cholesky_pattern {
    cholmod_common common;
    cholmod_factor *symbolic;
    struct cholesky_cost cost;
};

/* The factor is of the matrix scaled to a unit diagonal, where a held node is a row of the identity. */
struct cholesky {
    cholmod_common common;
    cholmod_factor *numeric;
    int64_t nodes;
    double *root; /* of each free node's diagonal; 0 for a held one */
};

static void start(cholmod_common *common)
{
    cholmod_l_start(common);
    common->print = 0;    /* it would warn on stdout, into the stream */
    common->final_ll = 1; /* LDL' would accept an indefinite matrix */
    common->nmethods = 1; /* trying METIS as well can cost more than the whole solve */
    common->method[0].ordering = CHOLMOD_AMD;
}

static bool fail_for_memory(struct error *error)
{
    return FAIL(error, "CHOLMOD ran out of memory; --solver cg needs far less");
}

/* The upper triangle, with values if there is a `root` to scale them by. */
static cholmod_sparse *upper_triangle(const struct graph *w, const double *root, cholmod_common *common)
{
    size_t n = (size_t)w->nodes;
    cholmod_sparse *upper = cholmod_l_allocate_sparse(n, n, n + (size_t)graph_edges(w), true, true, 1,
                                                      root ? CHOLMOD_REAL : CHOLMOD_PATTERN, common);
    if (!upper)
        return NULL;
    SuiteSparse_long *column_start = upper->p, *row = upper->i, count = 0;
    double *value = upper->x;
    for (int64_t j = 0; j < w->nodes; j++) {
        for (int64_t e = w->start[j]; e < w->start[j + 1] && w->neighbour[e] < j; e++) {
            int32_t i = w->neighbour[e];
            if (root)
                value[count] = root[i] > 0 && root[j] > 0 ? -w->weight[e] / root[i] / root[j] : 0;
            row[count++] = i;
        }
        if (root)
            value[count] = 1;
        row[count++] = j;
        column_start[j + 1] = count;
    }
    return upper;
}

struct cholesky_pattern *cholesky_analyse(const struct graph *w, struct error *error)
{
    struct cholesky_pattern *pattern;
    if (!ALLOCATE(pattern, 1, error))
        return NULL;
    start(&pattern->common);
    cholmod_sparse *upper = upper_triangle(w, NULL, &pattern->common);
    pattern->symbolic = upper ? cholmod_l_analyze(upper, &pattern->common) : NULL;
    pattern->cost =
        (struct cholesky_cost){pattern->common.lnz, pattern->common.fl, BYTES_AN_ENTRY * pattern->common.lnz};
    cholmod_l_free_sparse(&upper, &pattern->common);
    if (pattern->symbolic)
        return pattern;
    fail_for_memory(error);
    cholesky_pattern_free(pattern);
    return NULL;
}

void cholesky_pattern_free(struct cholesky_pattern *pattern)
{
    if (!pattern)
        return;
    cholmod_l_free_factor(&pattern->symbolic, &pattern->common);
    cholmod_l_finish(&pattern->common);
    free(pattern);
}

struct cholesky_cost cholesky_cost(const struct cholesky_pattern *pattern)
{
    return pattern->cost;
}

int64_t cholesky_pivot(const struct cholesky_pattern *pattern, int64_t k)
{
    return ((const SuiteSparse_long *)pattern->symbolic->Perm)[k];
}

static bool factorise(const struct cholesky_pattern *pattern, const struct laplacian *a, struct cholesky *factor,
                      struct error *error)
{
    cholmod_common *common = &factor->common;
    if (!memory_check(pattern->cost.bytes, "the Cholesky factor", "--solver cg needs far less", error) ||
        !ALLOCATE(factor->root, factor->nodes, error))
        return false;
    for (int64_t i = 0; i < factor->nodes; i++)
        factor->root[i] = laplacian_holds(a, i) ? 0 : sqrt(laplacian_diagonal(a, i));

    cholmod_sparse *upper = upper_triangle(a->w, factor->root, common);
    factor->numeric = upper ? cholmod_l_copy_factor(pattern->symbolic, common) : NULL;
    threads_forbid(true); /* CHOLMOD asks for four whatever the machine, and only to copy numbers */
    bool ran = factor->numeric && cholmod_l_factorize(upper, factor->numeric, common);
    threads_forbid(false);
    cholmod_l_free_sparse(&upper, common);
    if (!ran)
        return fail_for_memory(error);
    /* CHOLMOD reports success even when it stops at a bad pivot. */
    return factor->numeric->minor == factor->numeric->n || FAIL(error, "the Laplacian is singular to rounding");
}

struct cholesky *cholesky_factor(const struct cholesky_pattern *pattern, const struct laplacian *a, struct error *error)
{
    struct cholesky *factor;
    if (!ALLOCATE(factor, 1, error))
        return NULL;
    start(&factor->common);
    factor->nodes = a->w->nodes;
    if (factorise(pattern, a, factor, error))
        return factor;
    cholesky_free(factor);
    return NULL;
}

void cholesky_free(struct cholesky *factor)
{
    if (!factor)
        return;
    cholmod_l_free_factor(&factor->numeric, &factor->common);
    cholmod_l_finish(&factor->common);
    free(factor->root);
    free(factor);
}

bool cholesky_correct(struct cholesky *factor, const struct wide_lanes *residual, const struct wide_lanes *size,
                      struct wide_lanes *x, struct wide_lanes *change, struct error *error)
{
    int64_t n = factor->nodes;
    int lane[LANES], width = 0;
    for (int l = 0; l < LANES; l++)
        if (size->at[l] > 0)
            lane[width++] = l;

    cholmod_dense *b = cholmod_l_allocate_dense((size_t)n, (size_t)width, (size_t)n, CHOLMOD_REAL, &factor->common);
    for (int64_t i = 0; b && i < n; i++)
        for (int k = 0; k < width; k++)
            ((double *)b->x)[k * n + i] = residual[i].at[lane[k]] / size->at[lane[k]] * factor->root[i];
    cholmod_dense *solution = b ? cholmod_l_solve(CHOLMOD_A, factor->numeric, b, &factor->common) : NULL;
    cholmod_l_free_dense(&b, &factor->common);
    if (!solution)
        return fail_for_memory(error);

    *change = (struct wide_lanes){0};
    for (int64_t i = 0; i < n; i++)
        for (int k = 0; factor->root[i] > 0 && k < width; k++) {
            double step = ((const double *)solution->x)[k * n + i] / factor->root[i] * size->at[lane[k]];
            x[i].at[lane[k]] += step;
            change->at[lane[k]] = larger_magnitude(change->at[lane[k]], step);
        }
    cholmod_l_free_dense(&solution, &factor->common);
    return true;
}
