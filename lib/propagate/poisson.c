#include "propagate/poisson.h"

#include "laplacian/pieces.h"
#include "propagate/calibrate.h"
#include "propagate/harmonic.h"
#include "propagate/trials.h"

#include <float.h>
#include <string.h>

struct poisson_problem {
    const struct network *net;
    const struct labels *y;
    const struct poisson_options *how;
    struct solver solver;
    double *degree, *leak;
    struct scores *f;
};

/* A row of numbers for each component that has labels, with their total last. */
struct by_component {
    int32_t *place; /* of each component's row; the unlabelled ones share row 0 */
    int64_t rows, width;
    double *share; /* of each class among the labels */
    double *mean;  /* scratch */
    struct arena arena;
};

static double *row_for(const struct poisson_problem *x, const struct by_component *table, double *numbers, int64_t i)
{
    return numbers + table->place[x->net->component[i]] * table->width;
}

static void divide_by_totals(const struct by_component *table, double *numbers)
{
    for (double *row = numbers; row < numbers + table->rows * table->width; row += table->width)
        for (int64_t c = 0; row[table->width - 1] > 0 && c < table->width - 1; c++)
            row[c] /= row[table->width - 1];
}

static bool count_labels(const struct poisson_problem *x, int64_t trial, struct by_component *table,
                         struct error *error)
{
    const int32_t *label = labels_trial(x->y, trial);
    *table = (struct by_component){.rows = 1, .width = x->y->classes.count + 1, .arena.error = error};
    table->place = ARENA_TAKE(&table->arena, int32_t, x->net->components);
    for (int64_t i = 0; table->place && i < x->y->rows; i++)
        if (label[i] != UNKNOWN && !table->place[x->net->component[i]])
            table->place[x->net->component[i]] = (int32_t)table->rows++;
    table->share = ARENA_TAKE(&table->arena, double, table->rows * table->width);
    table->mean = ARENA_TAKE(&table->arena, double, table->rows * table->width);
    if (table->arena.failed)
        return false;
    for (int64_t i = 0; i < x->y->rows; i++)
        if (label[i] != UNKNOWN) {
            row_for(x, table, table->share, i)[label[i]]++;
            row_for(x, table, table->share, i)[table->width - 1]++;
        }
    divide_by_totals(table, table->share);
    return true;
}

static bool place_sources(const struct poisson_problem *x, int64_t trial, const uint8_t *held, struct error *error)
{
    const int32_t *label = labels_trial(x->y, trial);
    struct by_component table;
    bool ok = count_labels(x, trial, &table, error);
    for (int64_t i = 0; ok && i < x->y->rows; i++)
        for (int64_t c = 0; label[i] != UNKNOWN && !held[i] && c < x->y->classes.count; c++)
            scores_row(x->f, trial, i)[c] = (c == label[i]) - row_for(x, &table, table.share, i)[c];
    arena_free(&table.arena);
    return ok;
}

/* Subtract each component's mean. */
static void centre(const struct poisson_problem *x, const struct by_component *table,
                   double (*weight)(const struct network *, int64_t), double *score)
{
    int64_t classes = table->width - 1;
    memset(table->mean, 0, (size_t)(table->rows * table->width) * sizeof *table->mean);
    for (int64_t i = 0; i < x->y->rows; i++) {
        double *mean = row_for(x, table, table->mean, i), part = weight(x->net, i);
        for (int64_t c = 0; c < classes; c++)
            mean[c] += part * score[i * classes + c];
        mean[classes] += part;
    }
    divide_by_totals(table, table->mean);
    for (int64_t i = 0; i < x->y->rows; i++) {
        const double *mean = row_for(x, table, table->mean, i);
        for (int64_t c = 0; c < classes; c++)
            score[i * classes + c] -= mean[c];
    }
}

/* The factor that gives values a root mean square of 1; or 0 if they are all within `noise` of 0. */
static double unit_deviation(const struct network *net, const double *values, int64_t classes, double noise)
{
    double largest = 0, sum = 0;
    for (int64_t k = 0; k < net->w->nodes * classes; k++)
        largest = larger_magnitude(largest, values[k]);
    if (largest <= noise)
        return 0;
    for (int64_t i = 0; i < net->w->nodes; i++)
        for (int64_t k = i * classes; k < (i + 1) * classes; k++)
            sum += (values[k] / largest) * (values[k] / largest) * network_rows_at(net, i);
    return 1 / (largest * sqrt(sum / (double)(network_of_rows(net)->nodes * classes)));
}

/* Give each column a root mean square of 1, unless it is so faint that that would only raise noise. */
static void level_classes(const struct network *net, double *score, int64_t classes, double *factor)
{
    const double faintest = 0.01;
    memset(factor, 0, (size_t)classes * sizeof *factor);
    for (int64_t i = 0; i < net->w->nodes; i++)
        for (int64_t c = 0; c < classes; c++)
            factor[c] += score[i * classes + c] * score[i * classes + c] * network_rows_at(net, i);
    for (int64_t c = 0; c < classes; c++)
        factor[c] = 1 / fmax(sqrt(factor[c] / (double)network_of_rows(net)->nodes), faintest);
    for (int64_t i = 0; i < net->w->nodes; i++)
        for (int64_t c = 0; c < classes; c++)
            score[i * classes + c] *= factor[c];
}

static bool blend_harmonic(const struct poisson_problem *x, int64_t trial, const struct by_component *table,
                           struct error *error)
{
    const struct scores *f = x->f;
    int64_t count = f->rows * f->classes.count;
    double *score = scores_row(f, trial, 0), *harmonic;
    bool ok = ALLOCATE(harmonic, count, error) &&
              harmonic_trial(x->net, &x->solver, x->leak, labels_trial(x->y, trial), f->reached + trial * f->rows,
                             (struct unknowns){harmonic, 1, f->classes.count}, error);
    if (ok) {
        centre(x, table, network_rows_at, harmonic);
        double ours = unit_deviation(x->net, score, f->classes.count, 0) / (1 + x->how->blend);
        double theirs = unit_deviation(x->net, harmonic, f->classes.count, x->how->solver.tolerance) * x->how->blend /
                        (1 + x->how->blend);
        for (int64_t k = 0; k < count; k++)
            score[k] = ours * score[k] + theirs * harmonic[k];
        level_classes(x->net, score, f->classes.count, table->mean);
    }
    free(harmonic);
    return ok;
}

/* A class with no label in the component scores 0 there, and must not win where the others are no higher. */
static void settle_row(double *score, const double *share, int64_t classes)
{
    int64_t best = UNKNOWN, present = 0;
    for (int64_t c = 0; c < classes; c++) {
        present += share[c] > 0;
        if (share[c] > 0 && (best == UNKNOWN || score[c] > score[best]))
            best = c;
    }
    if (present == 1 || (present > 0 && present < classes))
        score[best] = share[best] == 1 ? 1 : score[best] > 0 ? score[best] : DBL_MIN;
}

static bool finish_trial(const void *context, int64_t trial, struct error *error)
{
    const struct poisson_problem *x = context;
    int64_t classes = x->f->classes.count, count = x->f->rows * classes;
    double *score = scores_row(x->f, trial, 0);
    struct by_component table;
    bool ok = count_labels(x, trial, &table, error);
    if (ok)
        centre(x, &table, network_volume_at, score);
    if (ok && x->how->blend > 0)
        ok = blend_harmonic(x, trial, &table, error);
    for (int64_t k = 0; ok && x->how->blend == 0 && x->net->exponent && k < count; k++) {
        score[k] = ldexp(score[k], x->net->exponent);
        ok = isfinite(score[k]) || FAIL(error, "W's weights are so small that the scores overflow");
    }
    if (ok && x->how->calibrate)
        ok = calibrate_scores(x->net, labels_trial(x->y, trial), classes, score, error);
    for (int64_t i = 0; ok && i < x->f->rows; i++)
        settle_row(score + i * classes, row_for(x, &table, table.share, i), classes);
    arena_free(&table.arena);
    return ok;
}

/*
 * Without a leak the solution is fixed only up to a constant in each component, so its best connected node is held at
 * 0. That node's equation then holds by itself, as the sources sum to 0.
 */
static void ground(const struct poisson_problem *x, int32_t *hub, uint8_t *held)
{
    const int32_t *component = x->net->component;
    for (int32_t i = 0; i < x->y->rows; i++)
        hub[component[i]] = i;
    for (int32_t i = 0; i < x->y->rows; i++)
        if (x->degree[i] > x->degree[hub[component[i]]])
            hub[component[i]] = i;
    for (int64_t k = 0; k < x->net->components; k++)
        held[hub[k]] = !x->leak || x->degree[hub[k]] == 0;
}

static bool solve_potentials(struct poisson_problem *x, const uint8_t *held, struct error *error)
{
    const struct labels *y = x->y;
    struct solver solver;
    bool ok = solver_open(&solver, &x->net->hierarchy, &x->how->solver, 1, y->trials * y->classes.count, error);
    for (int64_t t = 0; ok && t < y->trials; t++)
        ok = place_sources(x, t, held, error);
    struct laplacian a = {x->net->w, held, x->leak};
    struct unknowns potentials = {x->f->score, y->trials, y->classes.count};
    ok = ok && (solver_solve(&solver, &a, potentials, error) || propagation_fail(x->net, error));
    solver_close(&solver);
    return ok;
}

bool poisson_solve(const struct network *net, const struct labels *y, const struct poisson_options *how,
                   struct scores *f, struct error *error)
{
    struct poisson_problem x = {.net = net, .y = y, .how = how, .f = f};
    struct arena arena = {.error = error};
    x.degree = ARENA_TAKE(&arena, double, y->rows);
    x.leak = how->leak > 0 ? ARENA_TAKE(&arena, double, y->rows) : NULL;
    int32_t *hub = ARENA_TAKE(&arena, int32_t, net->components);
    uint8_t *held = ARENA_TAKE(&arena, uint8_t, y->rows);
    if (arena.failed)
        return arena_free(&arena);

    for (int64_t i = 0; i < y->rows; i++) {
        x.degree[i] = hierarchy_degree(&net->hierarchy, i);
        if (x.leak)
            x.leak[i] = how->leak * x.degree[i];
    }
    ground(&x, hub, held);
    bool ok = propagation_start(net, y, f, error) && solve_potentials(&x, held, error) &&
              (how->blend == 0 ||
               solver_open(&x.solver, &net->hierarchy, &how->solver, y->trials, y->classes.count, error)) &&
              run_trials(finish_trial, &x, y->trials, solver_bytes(&x.solver, net->w), error);
    solver_close(&x.solver);
    arena_free(&arena);
    return ok;
}
