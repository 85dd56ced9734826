#include "classify/dual_ridge.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "propagate/trials.h"

#include <lapacke.h>
#include <math.h>

/* A factorisation of this order takes a tenth of a second. Past so many batches, a linear model has stopped gaining. */
enum { BATCH_ROWS = 2000, MOST_BATCHES = 16 };

/* The kernel is in single precision, and this share of its diagonal covers the rounding. */
static const double JITTER = 1e-4;

static int64_t size_at(const struct training *t, int64_t quota)
{
    int64_t size = 0;
    for (int64_t k = 0; k < t->classes; k++)
        size += min64(training_count(t, k), quota);
    return size;
}

struct batching batching_for(const struct training *t)
{
    int64_t largest = 0, quota = 2;
    for (int64_t k = 0; k < t->classes; k++)
        largest = max64(largest, training_count(t, k));
    while (quota < largest && size_at(t, quota + 1) <= BATCH_ROWS)
        quota++;
    return (struct batching){quota, size_at(t, quota), min64(ceil_div(largest, quota), MOST_BATCHES)};
}

void batch_rows(const struct training *t, struct batching batching, int64_t batch, int64_t *rows)
{
    for (int64_t k = 0; k < t->classes; k++) {
        const int64_t count = training_count(t, k), taken = min64(count, batching.quota);
        /* Evenly spaced, since a file's order often means something. */
        const int64_t shift = batch * (count / taken) / batching.batches;
        /* The folds were dealt in turn, so a long stride steps through them, or it might meet only one. */
        const int64_t folds = count / taken >= t->models - 1 ? max64(t->models - 1, 1) : 1;
        for (int64_t n = 0; n < taken; n++)
            *rows++ = t->class_start[k] + min64((n * count / taken + shift) / folds * folds + n % folds, count - 1);
    }
}

struct dual_problem {
    const struct training *t;
    const int64_t *rows;
    int64_t count;
    const float *kernel;
    double penalty;
    float *a, *b;
};

/* `used` lists m places in the batch. sides gets a column of m for each class, and one of ones. */
static void set_up(const struct dual_problem *p, const int64_t *used, int64_t m, const double *counts, double *system,
                   double *sides)
{
    const int64_t c = p->t->classes;
    for (int64_t i = 0; i < m; i++) {
        const int32_t class = p->t->label[p->rows[used[i]]];
        for (int64_t j = i; j < m; j++)
            system[i * m + j] = p->kernel[used[i] * p->count + used[j]];
        system[i * m + i] += JITTER * system[i * m + i] + p->penalty * counts[class] * (double)c / (double)m;
        sides[class * m + i] = sides[c * m + i] = 1;
    }
}

static void keep_solution(const struct dual_problem *p, int64_t model, const int64_t *used, int64_t m,
                          const double *solved)
{
    const int64_t c = p->t->classes;
    double total = 0;
    for (int64_t i = 0; i < m; i++)
        total += solved[c * m + i];
    for (int64_t k = 0; k < c; k++) {
        double intercept = 0;
        for (int64_t i = 0; i < m; i++)
            intercept += solved[k * m + i] / total;
        p->b[model * c + k] = (float)intercept;
        for (int64_t i = 0; i < m; i++)
            p->a[used[i] * training_width(p->t) + model * c + k] =
                (float)(solved[k * m + i] - intercept * solved[c * m + i]);
    }
}

static bool solve_model(const void *context, int64_t model, struct error *error)
{
    const struct dual_problem *p = context;
    const int64_t c = p->t->classes;
    struct arena arena = {.error = error};
    int64_t *used = ARENA_TAKE(&arena, int64_t, p->count), m = 0;
    double *counts = ARENA_TAKE(&arena, double, c), *sides = ARENA_TAKE(&arena, double, size_product(p->count, c + 1));
    double *system = ARENA_TAKE(&arena, double, size_product(p->count, p->count));
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t i = 0; i < p->count; i++) {
        for (int64_t k = 0; k < c; k++)
            p->a[i * training_width(p->t) + model * c + k] = 0;
        if (training_uses(p->t, model, p->rows[i])) {
            used[m++] = i;
            counts[p->t->label[p->rows[i]]]++;
        }
    }
    set_up(p, used, m, counts, system, sides);
    const bool ok = LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', (int)m, (int)c + 1, system, (int)m, sides, (int)m) == 0 ||
                    FAIL(error, "the ridge system is not positive definite; scale the rows with normalize --robust");
    if (ok)
        keep_solution(p, model, used, m, sides);
    return arena_free(&arena) && ok;
}

bool dual_ridge_solve(const struct training *t, const int64_t *rows, int64_t count, const float *kernel, double penalty,
                      float *a, float *b, struct error *error)
{
    const struct dual_problem p = {t, rows, count, kernel, penalty, a, b};
    return run_trials(solve_model, &p, t->models, 8 * (double)count * (double)count, error);
}
