/* The lasso against its optimality conditions, and the linear programmes against a search of every vertex. */
#include "base/random.h"
#include "check.h"
#include "code/lasso.h"
#include "code/pursuit.h"
#include "code/simplex.h"

#include <cblas.h>
#include <lapacke.h>

enum { MOST = 40 };

/* The atoms, and after them f. */
struct instance {
    int count, dims;
    double vectors[(MOST + 1) * MOST];
};

static double *vector(struct instance *p, int j)
{
    return p->vectors + (int64_t)j * p->dims;
}

/* Odd seeds have entries of -1, 0 and 1 only, and so ties, repeats, zero atoms and a deficient rank. */
static void draw(struct instance *p, int seed, int most_count, int most_dims)
{
    struct random random = random_substream(1, seed);
    p->count = 1 + (int)random_below(&random, most_count);
    p->dims = 1 + (int)random_below(&random, most_dims);
    for (int j = 0; j <= p->count; j++) {
        for (int i = 0; i < p->dims; i++)
            vector(p, j)[i] = seed % 2 ? (double)random_below(&random, 3) - 1 : random_normal(&random) + seed % 6;
        double length = cblas_dnrm2(p->dims, vector(p, j), 1);
        cblas_dscal(p->dims, length > 0 ? 1 / length : 0, vector(p, j), 1);
    }
}

static void find_residual(struct instance *p, const double *x, double *residual)
{
    memcpy(residual, vector(p, p->count), (size_t)p->dims * sizeof *residual);
    for (int j = 0; j < p->count; j++)
        cblas_daxpy(p->dims, -x[j], vector(p, j), 1, residual, 1);
}

static void lasso_is_optimal(struct lasso *work, int seed)
{
    struct instance p;
    draw(&p, seed, MOST, 12);
    double gram[(MOST + 1) * (MOST + 1)], x[MOST], residual[MOST];
    int n = p.count + 1;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, n, p.dims, 1, p.vectors, p.dims, p.vectors, p.dims, 0, gram,
                n);
    const double penalties[] = {0.3, 0.1, 0.01, 1e-5, 0};
    struct lasso_problem problem = {.gram = gram, .stride = n, .correlation = gram + (int64_t)p.count * n};
    problem.penalty = penalties[seed % 5];
    problem.nonnegative = problem.penalty == 0 || seed % 7 == 0;

    problem.count = seed % 3 ? 0 : p.count / 2;
    memset(x, 0, sizeof x);
    CHECK(lasso_solve(work, &problem, x));
    problem.count = p.count;
    CHECK(lasso_resume(work, &problem, x));

    find_residual(&p, x, residual);
    for (int j = 0; j < p.count; j++) {
        double c = cblas_ddot(p.dims, vector(&p, j), 1, residual, 1);
        CHECK(!problem.nonnegative || x[j] >= 0);
        CHECK((problem.nonnegative ? c : fabs(c)) <= problem.penalty + 1e-8);
        if (fabs(x[j]) > 1e-12)
            CHECK_NEAR(c, copysign(problem.penalty, x[j]), 1e-8);
    }
}

/* The least l1 norm among the sets of atoms that fit f as well as all of them do; *misfit is how well that is. */
static double least_norm(struct instance *p, double *misfit)
{
    double least = INFINITY;
    unsigned all = (1U << p->count) - 1;
    for (unsigned left_out = 0; left_out <= all; left_out++) {
        struct instance part = *p;
        for (int j = 0; j < p->count; j++)
            cblas_dscal(p->dims, !(left_out >> j & 1), vector(&part, j), 1);
        double x[MOST] = {0}, residual[MOST];
        lapack_int order[MOST] = {0}, rank;
        memcpy(x, vector(p, p->count), (size_t)p->dims * sizeof *x);
        CHECK(!LAPACKE_dgelsy(LAPACK_COL_MAJOR, p->dims, p->count, 1, part.vectors, p->dims, x, MOST, order, 1e-10,
                              &rank));
        find_residual(p, x, residual);
        if (!left_out)
            *misfit = cblas_dnrm2(p->dims, residual, 1);
        if (cblas_dnrm2(p->dims, residual, 1) < *misfit + 1e-12)
            least = fmin(least, cblas_dasum(p->count, x, 1));
    }
    return least;
}

static void pursuit_is_optimal(struct pursuit *work, int seed)
{
    struct instance p;
    draw(&p, seed, 7, 5);
    struct instance spoiled = p;
    double x[MOST], residual[MOST], misfit = 0;
    bool projected;
    CHECK(pursuit_solve(work, spoiled.vectors, p.count, p.dims, 1e-10, x, &projected));
    double least = least_norm(&p, &misfit);
    CHECK_NEAR(cblas_dasum(p.count, x, 1), least, 1e-6 * (1 + least));
    find_residual(&p, x, residual);
    CHECK_NEAR(cblas_dnrm2(p.dims, residual, 1), misfit, 1e-8);
    CHECK(projected == (misfit > 1e-10));
}

/* The error term is one more atom for each coordinate. */
static void simplex_is_optimal(struct simplex *work, int seed)
{
    struct instance p;
    draw(&p, seed, 4, 4);
    double solution[MOST], misfit = 0;
    CHECK(simplex_solve(work, p.vectors, p.dims, p.count, p.dims, vector(&p, p.count), solution));
    memcpy(vector(&p, p.count + p.dims), vector(&p, p.count), (size_t)p.dims * sizeof(double));
    for (int i = 0; i < p.dims * p.dims; i++)
        vector(&p, p.count)[i] = i % (p.dims + 1) == 0;
    p.count += p.dims;
    CHECK_NEAR(cblas_dasum(p.count, solution, 1), least_norm(&p, &misfit), 1e-8);
}

int main(void)
{
    struct error error;
    struct arena arena = {.error = &error};
    struct lasso *lasso = lasso_new(&arena, MOST);
    struct pursuit *pursuit = pursuit_new(&arena, MOST, MOST);
    struct simplex *simplex = simplex_new(&arena, MOST, MOST);
    CHECK_OK(!arena.failed);
    for (int seed = 0; seed < 10000; seed++)
        lasso_is_optimal(lasso, seed);
    passed("the lasso is optimal");
    for (int seed = 0; seed < 1000; seed++) {
        pursuit_is_optimal(pursuit, seed);
        simplex_is_optimal(simplex, seed);
    }
    passed("pursuit and simplex are optimal");
    return !arena_free(&arena);
}
