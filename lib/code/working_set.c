/*
 * Solve on a few atoms, look among the rest for those that the residual calls for, and go on until there are none.
 * That spares nearly all of the Gram matrix.
 */
#include "code/working_set.h"

#include "base/numbers.h"
#include "code/lasso.h"
#include "search/hit.h"
#include "search/kernel_choice.h"

#include <math.h>
#include <string.h>

enum { FIRST_CAPACITY = 128, LEAST_BATCH = 12 };

/* The residual is rounded to the rows' type, so atoms this near to the penalty are let in too. */
#define MARGIN 1e-7

struct working_set {
    const struct space *space;
    struct arena *arena;
    int64_t count;
    double *residual;
    void *rounded;
    bool *is_member;
    uint64_t *callers; /* the atoms that the residual calls for, as hits */

    int64_t capacity;
    struct lasso *lasso;
    struct lasso_problem problem; /* on the members */
    double *gram;
    int64_t *member; /* places in `atoms` */
    double *correlation, *x;
};

/* Capacities double, so the arrays left behind in the arena come to a third of the last. */
static bool reserve(struct working_set *set, int64_t capacity)
{
    double *gram;
#pragma omp critical(working_set_pool)
    {
        set->lasso = lasso_new(set->arena, capacity);
        gram = ARENA_TAKE(set->arena, double, size_product(capacity, capacity));
        gram = set->arena->failed ? NULL : gram;
    }
    for (int64_t a = 0; gram && a < set->problem.count; a++)
        memcpy(gram + a * capacity, set->gram + a * set->capacity, (size_t)set->problem.count * sizeof *gram);
    set->problem.gram = set->gram = gram;
    set->problem.stride = set->capacity = gram ? capacity : 0;
    return gram;
}

struct working_set *working_set_new(struct arena *arena, const struct space *space, int64_t count, double penalty,
                                    bool nonnegative)
{
    struct working_set *set = ARENA_TAKE(arena, struct working_set, 1);
    if (!set)
        return NULL;
    *set = (struct working_set){.space = space, .arena = arena, .count = count};
    set->residual = ARENA_TAKE(arena, double, space->columns);
    set->rounded = ARENA_TAKE(arena, double, space->columns);
    set->is_member = ARENA_TAKE(arena, bool, count);
    set->callers = ARENA_TAKE(arena, uint64_t, count);
    set->member = ARENA_TAKE(arena, int64_t, count);
    set->correlation = ARENA_TAKE(arena, double, count);
    set->x = ARENA_TAKE(arena, double, count);
    set->problem =
        (struct lasso_problem){.correlation = set->correlation, .penalty = penalty, .nonnegative = nonnegative};
    reserve(set, min64(count, FIRST_CAPACITY));
    return set;
}

static double value_at(enum cell cell, struct row row, int64_t e)
{
    return cell == CELL_F64 ? ((const double *)row.values)[e] : ((const float *)row.values)[e];
}

static void add_to_residual(struct working_set *set, int64_t i, double coefficient)
{
    struct row row = space_row(set->space, i);
    enum cell cell = set->space->cell;
    double scale = coefficient / sqrt(set->space->length2[i]);
    for (int64_t e = 0; e < row.count; e++)
        set->residual[row.column ? row.column[e] : e] += scale * value_at(cell, row, e);
}

static void clear_residual(struct working_set *set, int64_t i)
{
    struct row row = space_row(set->space, i);
    for (int64_t e = 0; e < row.count; e++)
        set->residual[row.column ? row.column[e] : e] = 0;
}

static double correlation_with_residual(const struct working_set *set, int64_t i)
{
    const struct space *space = set->space;
    struct row row = space_row(space, i);
    double sum = row.column ? 0 : space->kernels->dot(space->cell, row.values, set->rounded, row.count);
    for (int64_t e = 0; row.column && e < row.count; e++)
        sum += value_at(space->cell, row, e) * set->residual[row.column[e]];
    return sum / sqrt(space->length2[i]);
}

/* List the atoms outside the set whose correlation with the residual reaches the penalty. Returns how many. */
static int64_t find_callers(struct working_set *set, int64_t row, const int32_t *atoms)
{
    const struct space *space = set->space;
    add_to_residual(set, row, 1);
    for (int64_t a = 0; a < set->problem.count; a++)
        if (set->x[a] != 0)
            add_to_residual(set, atoms[set->member[a]], -set->x[a]);
    if (!space_is_sparse(space))
        elements_from_f64(space->part[0].type, set->residual, space->columns, set->rounded);

    int64_t callers = 0;
    for (int64_t j = 0; j < set->count; j++) {
        double c = set->is_member[j] ? 0 : correlation_with_residual(set, atoms[j]);
        double gain = set->problem.nonnegative ? c : fabs(c);
        if (gain > set->problem.penalty - MARGIN)
            set->callers[callers++] = hit_make((float)-gain, j);
    }

    clear_residual(set, row);
    for (int64_t a = 0; space_is_sparse(space) && a < set->problem.count; a++)
        clear_residual(set, atoms[set->member[a]]);
    return callers;
}

static void admit(struct working_set *set, int64_t row, const int32_t *atoms, int64_t j)
{
    int64_t last = set->problem.count++;
    set->is_member[j] = true;
    set->member[last] = j;
    set->x[last] = 0;
    set->correlation[last] = space_similarity(set->space, row, atoms[j]);
    for (int64_t a = 0; a <= last; a++)
        set->gram[last * set->capacity + a] = set->gram[a * set->capacity + last] =
            space_similarity(set->space, atoms[j], atoms[set->member[a]]);
}

bool working_set_solve(struct working_set *set, int64_t row, const int32_t *atoms, double *x, struct error *error)
{
    memset(set->is_member, 0, (size_t)set->count * sizeof *set->is_member);
    set->problem.count = 0;
    for (int64_t callers; (callers = find_callers(set, row, atoms)) > 0;) {
        int64_t batch = min64(callers, max64(LEAST_BATCH, set->problem.count / 3));
        if (set->problem.count + batch > set->capacity && !reserve(set, min64(set->count, 2 * set->capacity)))
            return FAIL(error, "no memory for a code of so many rows; raise --penalty");
        hits_select(set->callers, callers, batch);
        for (int64_t c = 0; c < batch; c++)
            admit(set, row, atoms, hit_position(set->callers[c]));
        if (!lasso_resume(set->lasso, &set->problem, set->x))
            return FAIL(error, "the lasso did not converge; raise --penalty");
    }
    memset(x, 0, (size_t)set->count * sizeof *x);
    for (int64_t a = 0; a < set->problem.count; a++)
        x[set->member[a]] = set->x[a];
    return true;
}
