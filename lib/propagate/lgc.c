/* With F = D^1/2 u and r = (1 - alpha) / alpha, the paper's equation is (L + r D) u = r D^1/2 Y. */
#include "propagate/lgc.h"

#include "laplacian/pieces.h"
#include "propagate/trials.h"

#include <string.h>

/* Under this, the next round of values would underflow. */
static const double FAINTEST = 1e-270;

struct lgc_problem {
    const struct network *net;
    const struct labels *y;
    const struct lgc_options *how;
    struct solver solver;
    double *leak, *root; /* of each degree */
    uint8_t *is_isolated;
    struct scores *f;
};

static double row_largest(const struct scores *f, int64_t trial, int64_t i)
{
    double largest = 0;
    for (int64_t c = 0; c < f->classes.count; c++)
        largest = larger_magnitude(largest, scores_row(f, trial, i)[c]);
    return largest;
}

static void place_source(const struct lgc_problem *x, int64_t trial, int64_t i)
{
    int32_t label = labels_trial(x->y, trial)[i];
    double *score = scores_row(x->f, trial, i);
    memset(score, 0, (size_t)x->f->classes.count * sizeof *score);
    if (label != UNKNOWN && !x->is_isolated[i])
        score[label] = x->leak[i] / x->root[i];
}

/*
 * The solver's error is a share of the largest value, and swamps rows far below that. Hold the rows that are well
 * above the error, and set up the others to be solved again. Returns how many those are.
 */
static int64_t hold_resolved(const struct lgc_problem *x, int64_t trial, uint8_t *held)
{
    const struct scores *f = x->f;
    double largest = 0;
    for (int64_t i = 0; i < f->rows; i++)
        largest = held[i] ? largest : fmax(largest, row_largest(f, trial, i));
    double resolved = largest * pow(x->how->solver.tolerance, 0.6);
    int64_t left = 0;
    for (int64_t i = 0; i < f->rows; i++) {
        held[i] = held[i] || row_largest(f, trial, i) >= resolved;
        if (!held[i])
            place_source(x, trial, i);
        left += !held[i];
    }
    return largest > FAINTEST ? left : 0;
}

static void scale_row(const struct lgc_problem *x, int64_t trial, int64_t i, bool is_resolved)
{
    int32_t label = labels_trial(x->y, trial)[i];
    double *score = scores_row(x->f, trial, i);
    for (int64_t c = 0; c < x->f->classes.count; c++)
        score[c] = is_resolved && score[c] > 0 ? score[c] * x->root[i] : 0;
    if (label != UNKNOWN && (x->is_isolated[i] || !is_resolved))
        score[label] = 1 - x->how->alpha;
    x->f->reached[trial * x->f->rows + i] = row_largest(x->f, trial, i) > 0;
}

static bool finish_trial(const void *context, int64_t trial, struct error *error)
{
    const struct lgc_problem *x = context;
    const struct scores *f = x->f;
    uint8_t *held;
    if (!ALLOCATE(held, f->rows, error))
        return false;
    for (int64_t i = 0; i < f->rows; i++)
        held[i] = x->is_isolated[i] || !f->reached[trial * f->rows + i];
    struct laplacian a = {x->net->w, held, x->leak};
    bool ok = true;
    while (ok && hold_resolved(x, trial, held) > 0)
        ok = solver_solve(&x->solver, &a, (struct unknowns){scores_row(f, trial, 0), 1, f->classes.count}, error);
    for (int64_t i = 0; ok && i < f->rows; i++)
        scale_row(x, trial, i, held[i]);
    free(held);
    return ok;
}

bool lgc_solve(const struct network *net, const struct labels *y, const struct lgc_options *how, struct scores *f,
               struct error *error)
{
    struct lgc_problem x = {.net = net, .y = y, .how = how, .f = f};
    struct arena arena = {.error = error};
    x.leak = ARENA_TAKE(&arena, double, y->rows);
    x.root = ARENA_TAKE(&arena, double, y->rows);
    x.is_isolated = ARENA_TAKE(&arena, uint8_t, y->rows);
    bool ok = !arena.failed && propagation_start(net, y, f, error) &&
              solver_open(&x.solver, &net->hierarchy, &how->solver, 1, y->trials * y->classes.count, error);
    for (int64_t i = 0; ok && i < y->rows; i++) {
        double degree = hierarchy_degree(&net->hierarchy, i);
        x.leak[i] = degree * (1 - how->alpha) / how->alpha;
        x.root[i] = sqrt(degree);
        x.is_isolated[i] = degree == 0;
        for (int64_t t = 0; t < y->trials; t++)
            place_source(&x, t, i);
    }
    struct laplacian a = {net->w, x.is_isolated, x.leak};
    ok = ok && solver_solve(&x.solver, &a, (struct unknowns){f->score, y->trials, y->classes.count}, error) &&
         run_trials(finish_trial, &x, y->trials, solver_bytes(&x.solver, net->w), error);
    solver_close(&x.solver);
    arena_free(&arena);
    return ok;
}
