/*
 * An active-set method: Goldfarb and Idnani's (1983), applied to the lasso's dual.
 * Every active atom's correlation with the residual is held at exactly +-penalty.  The atom that
 * most exceeds it is pushed in, and any whose coefficient reaches zero on the way drops out.
 */
#include "code/lasso.h"

#include "base/numbers.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* An atom nearer than this to the span of the active ones, squared, counts as inside it. */
#define LEAST_PIVOT 1e-14

struct lasso {
    int64_t size;      /* of the active set */
    int64_t *active;   /* its atoms, as places in x */
    int64_t *slot;     /* where each one's Gram row is in `rows`; the free slots follow */
    double *sign;      /* of each one's coefficient */
    double *factor;    /* the Cholesky factor of their Gram matrix, by rows */
    double *rows;      /* Gram rows, cut down to the usable atoms */
    double *direction; /* how the active atoms best imitate the entering one */
    double *initial;   /* each usable atom's correlation with f */
    double *current;   /* and with the residual */
};

struct lasso *lasso_new(struct arena *arena, int64_t capacity)
{
    struct lasso *work = ARENA_TAKE(arena, struct lasso, 1);
    if (!work)
        return NULL;
    int64_t n = capacity + 1;
    work->active = ARENA_TAKE(arena, int64_t, n);
    work->slot = ARENA_TAKE(arena, int64_t, n);
    work->sign = ARENA_TAKE(arena, double, n);
    work->factor = ARENA_TAKE(arena, double, size_product(n, n + 1) / 2);
    work->rows = ARENA_TAKE(arena, double, size_product(n, n));
    work->direction = ARENA_TAKE(arena, double, n);
    work->initial = ARENA_TAKE(arena, double, n);
    work->current = ARENA_TAKE(arena, double, n);
    return work;
}

static double *factor_row(const struct lasso *work, int64_t a)
{
    return work->factor + a * (a + 1) / 2;
}

static double *gram_row(const struct lasso *work, const struct lasso_problem *problem, int64_t a)
{
    return work->rows + work->slot[a] * problem->count;
}

static void gather(const struct lasso_problem *problem, const double *from, double *to)
{
    for (int64_t j = 0; j < problem->count; j++)
        to[j] = from[problem->atoms ? problem->atoms[j] : j];
}

/* Put atom j just past the end of the active set. */
static void stage(struct lasso *work, const struct lasso_problem *problem, int64_t j, double sign)
{
    int64_t atom = problem->atoms ? problem->atoms[j] : j;
    work->active[work->size] = j;
    work->sign[work->size] = sign;
    gather(problem, problem->gram + atom * problem->stride, gram_row(work, problem, work->size));
}

/* Give the staged atom its row of the factor.  Returns its squared distance from the others. */
static double extend_factor(struct lasso *work, const struct lasso_problem *problem)
{
    int64_t size = work->size;
    const double *gram = gram_row(work, problem, size);
    double *last = factor_row(work, size);
    double length = gram[work->active[size]];
    double pivot = length;
    for (int64_t a = 0; a < size; a++) {
        const double *row = factor_row(work, a);
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int64_t b = 0; b < a; b++)
            sum += row[b] * last[b];
        last[a] = (gram[work->active[a]] - sum) / row[a];
        pivot -= last[a] * last[a];
    }
    pivot = fmax(pivot, LEAST_PIVOT * length);
    last[size] = sqrt(pivot);
    return pivot;
}

static void find_direction(struct lasso *work)
{
    double *d = work->direction;
    memcpy(d, factor_row(work, work->size), (size_t)work->size * sizeof *d);
    for (int64_t a = work->size - 1; a >= 0; a--) {
        const double *row = factor_row(work, a);
        double share = d[a] /= row[a];
#pragma omp simd
        for (int64_t b = 0; b < a; b++)
            d[b] -= share * row[b];
    }
}

/* Remove an active atom, keeping the staged one staged.  Givens rotations mend the factor. */
static void drop(struct lasso *work, int64_t gone)
{
    for (int64_t a = gone + 1; a < work->size; a++) {
        double *row = factor_row(work, a);
        double length = sqrt(row[a - 1] * row[a - 1] + row[a] * row[a]);
        double c = row[a - 1] / length;
        double s = row[a] / length;
        for (int64_t b = a; b < work->size; b++) {
            double *pair = factor_row(work, b) + a - 1;
            double first = pair[0];
            pair[0] = c * first + s * pair[1];
            pair[1] = c * pair[1] - s * first;
        }
        memcpy(factor_row(work, a - 1), row, (size_t)a * sizeof *row);
    }
    int64_t freed = work->slot[gone];
    for (int64_t a = gone; a < work->size; a++) {
        work->active[a] = work->active[a + 1];
        work->sign[a] = work->sign[a + 1];
        work->slot[a] = work->slot[a + 1];
    }
    work->slot[work->size--] = freed;
}

/* Grow the staged atom's coefficient until its correlation has fallen by `excess`. */
static void push_in(struct lasso *work, const struct lasso_problem *problem, double excess, double *x)
{
    double sign = work->sign[work->size];
    for (;;) {
        double pivot = extend_factor(work, problem);
        find_direction(work);
        double step = excess / pivot;
        int64_t blocker = -1;
        for (int64_t a = 0; a < work->size; a++) {
            double shrinking = sign * work->sign[a] * work->direction[a];
            double room = fabs(x[work->active[a]]);
            if (room < step * shrinking) {
                step = room / shrinking;
                blocker = a;
            }
        }
        for (int64_t a = 0; a < work->size; a++)
            x[work->active[a]] -= sign * step * work->direction[a];
        x[work->active[work->size]] += sign * step;
        if (blocker < 0)
            break;
        x[work->active[blocker]] = 0;
        excess = fmax(excess - step * pivot, 0);
        drop(work, blocker);
    }
    work->size++;
}

/* The idle atom that correlates most with the residual, or -1 if none beats the penalty. */
static int64_t best_entrant(struct lasso *work, const struct lasso_problem *problem, const double *x)
{
    int count = (int)problem->count;
    double *c = work->current;
    memcpy(c, work->initial, (size_t)count * sizeof *c);
    for (int64_t a = 0; a < work->size; a++)
        cblas_daxpy(count, -x[work->active[a]], gram_row(work, problem, a), 1, c, 1);
    for (int64_t a = 0; a < work->size; a++)
        c[work->active[a]] = 0;

    for (int64_t j = 0; problem->nonnegative && j < count; j++)
        c[j] = c[j] > 0 ? c[j] : 0;
    int64_t best = (int64_t)cblas_idamax(count, c, 1);
    return count > 0 && fabs(c[best]) > problem->penalty + LASSO_TOLERANCE ? best : -1;
}

bool lasso_resume(struct lasso *work, const struct lasso_problem *problem, double *x)
{
    gather(problem, problem->correlation, work->initial);
    for (int64_t a = 0; a <= problem->count; a++)
        work->slot[a] = a;
    work->size = 0;
    for (int64_t j = 0; j < problem->count; j++) {
        if (x[j] != 0) {
            stage(work, problem, j, copysign(1, x[j]));
            extend_factor(work, problem);
            work->size++;
        }
    }
    /* Each step lowers the objective, so only rounding could bring an active set back. */
    for (int64_t step = 0; step < 100 * (problem->count + 1); step++) {
        int64_t j = best_entrant(work, problem, x);
        if (j < 0)
            return true;
        stage(work, problem, j, copysign(1, work->current[j]));
        push_in(work, problem, fabs(work->current[j]) - problem->penalty, x);
    }
    return false;
}

bool lasso_solve(struct lasso *work, const struct lasso_problem *problem, double *x)
{
    memset(x, 0, (size_t)problem->count * sizeof *x);
    return lasso_resume(work, problem, x);
}
