/*
 * Douglas-Rachford splitting.  The code answers for the error term, and each other term has a copy of it to shrink.
 * With X = U S V', the error sees only C U (Xiao, Li, Xu and Tao, 2015), so plain LRR keeps just that, and every step
 * has a closed form.
 */
#include "code/lrr.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "code/anderson.h"
#include "code/scaling.h"
#include "matrix/blas.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

#define MOST_ITERATIONS 3000
#define NEGLIGIBLE 1e-9

/* Relative residuals. The constraint slows convergence to a crawl, so with it the goal is sought only while cheap. */
#define GOAL 1e-7
#define NONNEGATIVE_TOLERANCE 2e-4
#define CHEAP_WORK 3e8 /* iterations times rows cubed */

struct splitting {
    const struct lrr_options *how;
    int64_t rows, rank;
    int64_t width; /* of the code: rows for C, or rank for C U */
    int64_t size;  /* rows x width */
    int copies;    /* one to be of low rank and then, if it is asked for, one to be sparse and non-negative */
    double rho;    /* how hard the copies are pulled together */
    double *u, *singular;
    double *code;
    double *state, *copy; /* `size` numbers for each copy */
    double *projection, *basis, *eigenvalues;
    struct anderson anderson;
};

/* X's singular values and left vectors. LAPACK sees the transpose. */
static bool decompose(struct splitting *s, double *x, int64_t columns, struct error *error)
{
    struct arena arena = {.error = error};
    double *v = ARENA_TAKE(&arena, double, size_product(s->rank, columns));
    bool converged = arena.failed || LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'S', (int)columns, (int)s->rows, x, (int)columns,
                                                    s->singular, v, (int)columns, s->u, (int)s->rank) == 0;
    return arena_free(&arena) && (converged || FAIL(error, "the singular value decomposition failed"));
}

/* Take 1 / rho off each singular value of a. */
static bool shrink_singular_values(struct splitting *s, double *a, struct error *error)
{
    int64_t n = s->rows;
    int64_t width = s->width;
    gram_f64(width, n, transposed(a, width), 0, s->basis);
    if (!symmetric_eigen(width, s->basis, s->eigenvalues, error))
        return false;
    int64_t kept = 0;
    for (; kept < width && s->eigenvalues[kept] * s->rho * s->rho > 1; kept++) {
        double scale = sqrt(fmax(0, 1 - 1 / (s->rho * sqrt(s->eigenvalues[kept]))));
        for (int64_t j = 0; j < width; j++)
            s->basis[kept * width + j] *= scale;
    }
    multiply_f64(n, kept, width, 1, as_is(a, width), transposed(s->basis, width), 0, s->projection, width);
    multiply_f64(n, width, kept, 1, as_is(s->projection, width), as_is(s->basis, width), 0, a, width);
    return true;
}

static bool update_copies(struct splitting *s, struct error *error)
{
    for (int64_t e = 0; e < s->size; e++)
        s->copy[e] = 2 * s->code[e] - s->state[e];
    for (int64_t e = s->size; e < s->copies * s->size; e++)
        s->copy[e] = fmax(0, 2 * s->code[e - s->size] - s->state[e] - s->how->beta / s->rho);
    return shrink_singular_values(s, s->copy, error);
}

/*
 * Replace q by q - p, where p minimises t |S p| + |p - q|^2 / 2.
 * The length a = |S p| solves one equation, which Newton's method approaches from below.
 */
static void shrink_error(double *q, const double *singular, int64_t rank, double t)
{
    const double tiny = 1e-100;
    double a = tiny;
    for (int step = 0; step < 100; step++) {
        double sum = 0;
        double slope = 0;
        for (int64_t k = 0; k < rank; k++) {
            double inverse = 1 / (a + t * singular[k] * singular[k]);
            double term = q[k] * singular[k] * inverse;
            sum += term * term;
            slope += term * term * inverse;
        }
        double change = sum > 1 ? sum * (sqrt(sum) - 1) / slope : 0;
        a += change;
        if (sum <= 1 + 1e-12)
            break;
    }
    for (int64_t k = 0; k < rank; k++)
        q[k] *= 1 - a / (a + t * singular[k] * singular[k]);
}

/* The code that best weighs the error term against its distance from the state. */
static void update_code(struct splitting *s)
{
    int64_t n = s->rows;
    int64_t rank = s->rank;
    bool is_whole = s->how->nonnegative;
    double *q = s->projection;
    for (int64_t e = 0; e < s->size; e++)
        s->code[e] = (s->state[e] + s->state[(s->copies - 1) * s->size + e]) / 2;
    for (int64_t e = 0; e < n * rank; e++)
        q[e] = s->u[e] - (is_whole ? 0 : s->code[e]);
    if (is_whole)
        multiply_f64(n, rank, n, -1, as_is(s->code, n), as_is(s->u, rank), 1, q, rank);
#pragma omp parallel for
    for (int64_t i = 0; i < n; i++)
        shrink_error(q + i * rank, s->singular, rank, s->how->lambda / (s->rho * s->copies));
    if (is_whole)
        multiply_f64(n, n, rank, 1, as_is(q, rank), transposed(s->u, rank), 1, s->code, n);
    else
        cblas_daxpy((int)s->size, 1, q, 1, s->code, 1);
}

/* How far the copies are from the code, relative to its size. At 0 they are optimal. */
static double disagreement(const struct splitting *s)
{
    double apart = 0;
    double size = 1e-4;
    for (const double *copy = s->copy; copy < s->copy + s->copies * s->size; copy += s->size) {
        for (int64_t e = 0; e < s->size; e++) {
            apart += (copy[e] - s->code[e]) * (copy[e] - s->code[e]);
            size += s->code[e] * s->code[e];
        }
    }
    return sqrt(apart / size);
}

static bool iterate(struct splitting *s, struct error *error)
{
    double tolerance = s->how->nonnegative ? NONNEGATIVE_TOLERANCE : GOAL;
    double cheap_iterations = fmin(CHEAP_WORK / pow((double)s->rows, 3), MOST_ITERATIONS);
    double residual = 1;
    bool ok = true;
    int iterations = 0;
    struct progress progress;
    progress_start(&progress, "coding", 100);
    while (ok && iterations++ < MOST_ITERATIONS) {
        update_code(s);
        ok = update_copies(s, error);
        residual = disagreement(s);
        if (residual <= (iterations < cheap_iterations ? GOAL : tolerance))
            break;
        for (int copy = 0; copy < s->copies; copy++)
            cblas_daxpy((int)s->size, -1, s->code, 1, s->copy + copy * s->size, 1);
        anderson_advance(&s->anderson, s->state, s->copy);
        progress_add(&progress,
                     max64(0, (int64_t)(100 * log(fmax(residual, tolerance)) / log(tolerance)) - progress.done));
    }
    progress_end(&progress);
    verbose("%d iterations, residual %.2g", iterations, residual);
    return ok && (residual <= tolerance ||
                  FAIL(error, "the residual is still %.2g after %d iterations; a smaller --lambda converges sooner",
                       residual, MOST_ITERATIONS));
}

/* x is overwritten, and c is rows x rows. */
static bool solve(double *x, int64_t rows, int64_t columns, const struct lrr_options *how, double *c,
                  struct error *error)
{
    struct splitting s = {.how = how, .rows = rows, .rank = min64(rows, columns)};
    s.width = how->nonnegative ? rows : s.rank;
    s.size = rows * s.width;
    s.copies = how->nonnegative ? 2 : 1;
    s.rho = how->nonnegative ? 4 + 3 / how->lambda : 1.5; /* a small lambda gives small codes */

    struct arena arena = {.error = error};
    s.u = ARENA_TAKE(&arena, double, rows *s.rank);
    s.singular = ARENA_TAKE(&arena, double, s.rank);
    s.code = ARENA_TAKE(&arena, double, s.size);
    s.state = ARENA_TAKE(&arena, double, s.copies *s.size);
    s.copy = ARENA_TAKE(&arena, double, s.copies *s.size);
    s.projection = ARENA_TAKE(&arena, double, s.size);
    s.basis = ARENA_TAKE(&arena, double, s.width *s.width);
    s.eigenvalues = ARENA_TAKE(&arena, double, s.width);
    s.anderson = anderson_new(&arena, s.copies * s.size);

    bool ok = !arena.failed && decompose(&s, x, columns, error) && iterate(&s, error);
    if (ok && how->nonnegative)
        memcpy(c, s.copy + s.size, (size_t)s.size * sizeof *c);
    else if (ok)
        multiply_f64(rows, rows, s.rank, 1, as_is(s.copy, s.rank), transposed(s.u, s.rank), 0, c, rows);
    return arena_free(&arena) && ok;
}

static bool graph_of_codes(int64_t n, const double *c, struct graph *w, struct error *error)
{
    if (!graph_create(w, n, n * (n - 1), error))
        return false;
    int64_t ends = 0;
    int64_t alone = 0;
    for (int64_t i = 0; i < n; i++) {
        for (int64_t j = 0; j < n; j++) {
            double weight = (fabs(c[i * n + j]) + fabs(c[j * n + i])) / 2;
            if (j != i && weight > NEGLIGIBLE) {
                w->neighbour[ends] = (int32_t)j;
                w->weight[ends++] = weight;
            }
        }
        w->start[i + 1] = ends;
        alone += graph_degree(w, i) == 0;
    }
    if (alone)
        notice("%" PRId64 " %s no edges; another --lambda may join them", alone, alone == 1 ? "row has" : "rows have");
    return true;
}

bool lrr_graph(const struct matrix *vectors, const struct lrr_options *how, struct graph *w, struct error *error)
{
    int64_t n = vectors->rows;
    int64_t d = vectors->columns;
    double state = (double)n * (double)(how->nonnegative ? 2 * n : min64(n, d));
    double numbers = (2 * ANDERSON_DEPTH + 6) * state + (double)n * (2 * (double)d + 2.5 * (double)n);
    const char *advice = "--model spg and lns are sparse";
    if (min64(n, d) > MOST_SVD_ORDER)
        return FAIL(error, "a singular value decomposition of order %" PRId64 " is past the limit of %d; %s",
                    min64(n, d), MOST_SVD_ORDER, advice);
    if (how->nonnegative && n > MOST_EIGEN_ORDER)
        return FAIL(error, "an eigenproblem of order %" PRId64 " is past the limit of %d; %s", n, MOST_EIGEN_ORDER,
                    advice);
    if (!memory_check(8 * numbers, "a coefficient for every pair of rows", advice, error))
        return false;
    if (state > INT32_MAX)
        return FAIL(error, "%" PRId64 " rows are too many for this model; %s", n, advice);
    struct arena arena = {.error = error};
    struct matrix x = {0};
    double *c = ARENA_TAKE(&arena, double, n *n);
    bool ok = !arena.failed && matrix_densify(vectors, ELEMENT_F64, &x, error) &&
              scale_in_place(&x, 0, &(struct scaling){.unit = true}, NULL, error) &&
              solve(x.values, n, d, how, c, error) && graph_of_codes(n, c, w, error);
    matrix_free(&x);
    return arena_free(&arena) && ok;
}
