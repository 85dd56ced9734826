#include "propagate/harmonic.h"

#include "base/report.h"
#include "laplacian/elimination.h"
#include "propagate/trials.h"

#include <string.h>

struct harmonic_problem {
    const struct network *net;
    const struct labels *y;
    const struct harmonic_options *how;
    struct solver solver;
    int64_t batch; /* trials that share one elimination */
    struct scores *f;
};

static bool solve_by_elimination(const struct graph *w, const struct cholesky_pattern *pattern, const uint8_t *held,
                                 struct unknowns score, struct error *error)
{
    struct elimination e = {0};
    bool ok = eliminate(w, pattern, held, &e, error) && elimination_extend(&e, score.values, score.width, error);
    elimination_free(&e);
    return ok;
}

/* The last resort, for weights that defeat ordinary arithmetic. If it costs too much, the solver's message stands. */
static bool solve_carefully(const struct laplacian *a, const struct solver *solver, struct unknowns score,
                            struct error *error)
{
    if (a->leak || solver->options.method == SOLVER_CG)
        return false;
    verbose("%s; eliminating without subtraction", error->text);
    struct cholesky_pattern *own = solver->pattern ? NULL : cholesky_analyse(a->w, error);
    const struct cholesky_pattern *pattern = own ? own : solver->pattern;
    bool ok = pattern && solver_can_afford(pattern) && solve_by_elimination(a->w, pattern, a->held, score, error);
    cholesky_pattern_free(own);
    return ok;
}

/* The rows whose scores are not solved for; NULL without memory. */
static uint8_t *held_rows(int64_t n, const int32_t *label, const uint8_t *reached, struct error *error)
{
    uint8_t *held;
    if (!ALLOCATE(held, n, error))
        return NULL;
    for (int64_t i = 0; i < n; i++)
        held[i] = label[i] != UNKNOWN || !reached[i];
    return held;
}

bool harmonic_extend(const struct network *net, const struct solver *solver, const double *leak, const int32_t *label,
                     const uint8_t *reached, struct unknowns score, struct error *error)
{
    uint8_t *held = held_rows(net->w->nodes, label, reached, error);
    if (!held)
        return false;
    struct laplacian a = {net->w, held, leak};
    bool ok = solver_solve(solver, &a, score, error) || solve_carefully(&a, solver, score, error) ||
              propagation_fail(net, error);
    free(held);
    return ok;
}

bool harmonic_trial(const struct network *net, const struct solver *solver, const double *leak, const int32_t *label,
                    const uint8_t *reached, struct unknowns score, struct error *error)
{
    for (int64_t i = 0; i < net->w->nodes; i++)
        if (label[i] != UNKNOWN)
            score.values[i * score.width + label[i]] = 1;
    return harmonic_extend(net, solver, leak, label, reached, score, error);
}

/* Chances lie in [0, 1] and sum to 1. Check that, and trim what rounding left outside. */
static bool check_chances(const struct harmonic_problem *x, int64_t trial, struct error *error)
{
    const struct scores *f = x->f;
    double allowed = fmax(x->how->solver.tolerance, 1e-11) * (double)f->classes.count;
    for (int64_t i = 0; i < f->rows; i++) {
        double *score = scores_row(f, trial, i), sum = 0;
        for (int64_t c = 0; c < f->classes.count; c++) {
            score[c] = score[c] < 0 ? 0 : score[c];
            sum += score[c];
            score[c] = score[c] > 1 ? 1 : score[c];
        }
        if (!(fabs(sum - f->reached[trial * f->rows + i]) <= allowed)) {
            error_set(error, "the scores of row %" PRId64 " sum to %.12g, not 1", i + 1, sum);
            return propagation_fail(x->net, error);
        }
    }
    return true;
}

static bool rescale_class_mass(const struct harmonic_problem *x, int64_t trial, struct error *error)
{
    const struct scores *f = x->f;
    const int32_t *label = labels_trial(x->y, trial);
    int64_t classes = f->classes.count;
    struct arena arena = {.error = error};
    int64_t *known = ARENA_TAKE(&arena, int64_t, classes);
    double *mass = ARENA_TAKE(&arena, double, classes);
    if (arena.failed)
        return arena_free(&arena);

    labels_count(x->y, trial, known);
    for (int64_t i = 0; i < f->rows; i++)
        for (int64_t c = 0; label[i] == UNKNOWN && c < classes; c++)
            mass[c] += scores_row(f, trial, i)[c];
    for (int64_t i = 0; i < f->rows; i++) {
        double *score = scores_row(f, trial, i), sum = 0;
        for (int64_t c = 0; label[i] == UNKNOWN && c < classes; c++)
            sum += score[c] = mass[c] > 0 ? score[c] / mass[c] * (double)known[c] : 0;
        for (int64_t c = 0; sum > 0 && c < classes; c++)
            score[c] /= sum;
    }
    return arena_free(&arena);
}

/* The solver can settle a little off where a cluster hangs by a thread, and only the sums show it. */
static bool solve_again(const struct harmonic_problem *x, int64_t trial, struct error *error)
{
    const struct scores *f = x->f;
    uint8_t *held = held_rows(f->rows, labels_trial(x->y, trial), f->reached + trial * f->rows, error);
    struct laplacian a = {x->net->w, held, NULL};
    struct unknowns score = {scores_row(f, trial, 0), 1, f->classes.count};
    bool ok = held && solve_carefully(&a, &x->solver, score, error);
    free(held);
    return ok && check_chances(x, trial, error);
}

static bool finish_trial(const struct harmonic_problem *x, int64_t trial, struct error *error)
{
    return (check_chances(x, trial, error) || solve_again(x, trial, error)) &&
           (!x->how->class_mass || rescale_class_mass(x, trial, error));
}

static bool solve_trial(const void *context, int64_t trial, struct error *error)
{
    const struct harmonic_problem *x = context;
    const struct scores *f = x->f;
    struct unknowns score = {scores_row(f, trial, 0), 1, f->classes.count};
    return harmonic_trial(x->net, &x->solver, NULL, labels_trial(x->y, trial), f->reached + trial * f->rows, score,
                          error) &&
           finish_trial(x, trial, error);
}

/* Solve a trial on the reduced graph of its batch, and carry the answer to the other rows. */
static bool solve_reduced(const struct harmonic_problem *x, const struct elimination *e, const struct graph *reduced,
                          int64_t trial, struct error *error)
{
    const int32_t *row = e->node + e->nodes - e->kept, *label = labels_trial(x->y, trial);
    int64_t classes = x->f->classes.count;
    struct arena arena = {.error = error};
    uint8_t *held = ARENA_TAKE(&arena, uint8_t, e->kept);
    struct unknowns score = {ARENA_TAKE(&arena, double, e->kept *classes), 1, classes};
    for (int64_t k = 0; !arena.failed && k < e->kept; k++) {
        held[k] = label[row[k]] != UNKNOWN;
        if (held[k])
            score.values[k * classes + label[row[k]]] = 1;
    }
    bool ok = !arena.failed && solve_by_elimination(reduced, NULL, held, score, error);
    for (int64_t k = 0; ok && k < e->kept; k++)
        memcpy(scores_row(x->f, trial, row[k]), score.values + k * classes, (size_t)classes * sizeof(double));
    arena_free(&arena);
    return ok && elimination_extend(e, scores_row(x->f, trial, 0), classes, error) && finish_trial(x, trial, error);
}

/* The rows that no trial of the batch labels are eliminated once for all of them. */
static bool solve_batch(const void *context, int64_t batch, struct error *error)
{
    const struct harmonic_problem *x = context;
    int64_t first = batch * x->batch, end = min64(first + x->batch, x->y->trials);
    uint8_t *is_labelled;
    if (!ALLOCATE(is_labelled, x->y->rows, error))
        return false;
    for (int64_t t = first; t < end; t++)
        for (int64_t i = 0; i < x->y->rows; i++)
            is_labelled[i] |= labels_trial(x->y, t)[i] != UNKNOWN;

    struct elimination e = {0};
    struct graph reduced = {0};
    bool ok = eliminate(x->net->w, x->solver.pattern, is_labelled, &e, error) &&
              elimination_reduced_graph(&e, &reduced, error);
    for (int64_t t = first; ok && t < end; t++)
        ok = solve_reduced(x, &e, &reduced, t, error);
    graph_free(&reduced);
    elimination_free(&e);
    free(is_labelled);
    return ok;
}

/*
 * In batches of b, a trial with m labels costs flops / b for its share of the elimination and about (b m)^3 for the
 * reduced graph. Returns the best b, or 1 if batches would not pay.
 */
static int64_t choose_batch(const struct harmonic_problem *x)
{
    enum { SMALLEST = 3 };
    const struct cholesky_pattern *pattern = x->solver.pattern;
    if (!pattern || x->how->solver.method != SOLVER_AUTO || !solver_can_afford(pattern))
        return 1;
    int64_t labels = 0;
    for (int64_t t = 0; t < x->y->trials; t++)
        labels = max64(labels, labels_count(x->y, t, NULL));
    double best = pow(cholesky_cost(pattern).flops / (3 * pow((double)labels, 3)), 0.25);
    int64_t batch = ceil_div(x->y->trials, ceil_div(x->y->trials, 1 + (int64_t)best));
    return batch >= SMALLEST && x->solver.direct_advantage * (double)batch >= SMALLEST ? batch : 1;
}

bool harmonic_solve(const struct network *net, const struct labels *y, const struct harmonic_options *how,
                    struct scores *f, struct error *error)
{
    struct harmonic_problem x = {.net = net, .y = y, .how = how, .f = f};
    if (!propagation_start(net, y, f, error) ||
        !solver_open(&x.solver, &net->hierarchy, &how->solver, y->trials, y->classes.count, error))
        return false;
    x.batch = choose_batch(&x);
    if (x.batch > 1)
        verbose("%" PRId64 " trials share each elimination", x.batch);
    x.solver.is_direct |= x.batch > 1;
    double bytes = solver_bytes(&x.solver, net->w);
    bool ok = run_trials(x.batch > 1 ? solve_batch : solve_trial, &x, ceil_div(y->trials, x.batch), bytes, error);
    solver_close(&x.solver);
    return ok;
}
