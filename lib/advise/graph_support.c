/*
 * Label j supports label i by the chance that a walk from j ends at i, if walks end at the first label that they meet.
 * One harmonic solution gives that for a whole set of j at once, provided that i is not in the set. So each class is
 * split into folds, each a column of the solve, and a label is scored by every fold but its own (cross-validation).
 */
#include "advise/graph_support.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "propagate/harmonic.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FOLDS = 5, MOST_FOLDS = 15, USUAL_TOTAL_FOLDS = 150, AT_ONCE = 30 };

struct cross_validation {
    const struct network *net;
    const struct labels *y;
    int64_t *known;      /* labels of each class */
    int64_t *first_fold; /* of each class, and the number of folds last */
    int32_t *class_of;   /* each fold */
    int64_t *fold_size;  /* in labels */
    int64_t *fold;       /* of each label, in the order of the advice */
    double *support;     /* labels x classes */
    const struct advice *labels;
};

static void assign_folds(const struct cross_validation *cv, int64_t *assigned)
{
    int64_t classes = cv->y->classes.count, folds = max64(FEWEST_FOLDS, min64(MOST_FOLDS, USUAL_TOTAL_FOLDS / classes));
    for (int32_t c = 0; c < classes; c++) {
        cv->first_fold[c + 1] = cv->first_fold[c] + min64(folds, cv->known[c]);
        for (int64_t fold = cv->first_fold[c]; fold < cv->first_fold[c + 1]; fold++)
            cv->class_of[fold] = c;
    }
    for (int64_t k = 0; k < cv->labels->count; k++) {
        const int32_t c = cv->labels->at[k].label;
        cv->fold[k] = cv->first_fold[c] + assigned[c]++ % folds;
        cv->fold_size[cv->fold[k]]++;
    }
}

/* A label's value is 1 / degree, so that all count alike; the floor keeps an outlier from dominating its fold. */
static void set_boundary_values(const struct cross_validation *cv, int64_t first, struct unknowns x)
{
    const struct graph *w = cv->net->w;
    double mean_degree = 0;
    for (int64_t k = 0; k < cv->labels->count; k++)
        mean_degree += graph_strength(w, cv->labels->at[k].row) / (double)cv->labels->count;
    memset(x.values, 0, (size_t)(w->nodes * x.width) * sizeof *x.values);
    for (int64_t k = 0; mean_degree > 0 && k < cv->labels->count; k++) {
        int64_t i = cv->labels->at[k].row, place = cv->fold[k] - first;
        if (place >= 0 && place < x.width)
            x.values[i * x.width + place] = 1 / fmax(graph_strength(w, i) / mean_degree, 0.01);
    }
}

static void add_support(const struct cross_validation *cv, int64_t first, struct unknowns x)
{
    const struct graph *w = cv->net->w;
#pragma omp parallel for
    for (int64_t k = 0; k < cv->labels->count; k++) {
        int64_t i = cv->labels->at[k].row;
        double *support = cv->support + k * cv->y->classes.count;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            for (int64_t place = 0; place < x.width; place++)
                if (first + place != cv->fold[k])
                    support[cv->class_of[first + place]] +=
                        w->weight[e] * fmax(x.values[w->neighbour[e] * x.width + place], 0);
    }
}

static bool gather_support(const struct cross_validation *cv, struct error *error)
{
    const struct graph *w = cv->net->w;
    int64_t all_folds = cv->first_fold[cv->y->classes.count];
    struct arena arena = {.error = error};
    uint8_t *reached = ARENA_TAKE(&arena, uint8_t, w->nodes);
    double *values = ARENA_TAKE(&arena, double, w->nodes *AT_ONCE);
    struct solver solver = {0};
    struct solver_options roughly = {.method = SOLVER_AUTO, .tolerance = 1e-4};
    struct progress progress;
    bool ok = !arena.failed && network_reach(cv->net, cv->y->label, reached, error) &&
              solver_open(&solver, &cv->net->hierarchy, &roughly, ceil_div(all_folds, AT_ONCE), AT_ONCE, error);
    progress_start(&progress, "comparing labels", all_folds);
    for (int64_t first = 0; ok && first < all_folds; first += AT_ONCE) {
        struct unknowns x = {values, 1, min64(AT_ONCE, all_folds - first)};
        set_boundary_values(cv, first, x);
        ok = harmonic_extend(cv->net, &solver, NULL, cv->y->label, reached, x, error);
        add_support(cv, first, x);
        progress_add(&progress, x.width);
    }
    progress_end(&progress);
    solver_close(&solver);
    arena_free(&arena);
    return ok;
}

/*
 * A class's support is divided by its number of labels, since long walks end at any class in proportion to its labels.
 * A class's only label has no other to support it, and gets the mean support.
 */
static void normalise_support(const struct cross_validation *cv, int64_t k)
{
    const int64_t classes = cv->y->classes.count;
    double *support = cv->support + k * classes, all = 0, sum = 0;
    for (int32_t c = 0; c < classes; c++)
        all += support[c];
    for (int32_t c = 0; all > 0 && c < classes; c++) {
        const bool is_own = c == cv->labels->at[k].label;
        const int64_t others = cv->known[c] - (is_own ? cv->fold_size[cv->fold[k]] : 0);
        sum += support[c] = others   ? support[c] / (double)others
                            : is_own ? all / (double)max64(cv->labels->count - 1, 1)
                                     : 0;
    }
    for (int32_t c = 0; sum > 0 && c < classes; c++)
        support[c] /= sum;
}

bool graph_support(const struct network *net, const struct labels *y, const struct advice *labels, double *support,
                   struct error *error)
{
    const int64_t classes = y->classes.count;
    struct arena arena = {.error = error};
    struct cross_validation cv = {.net = net, .y = y, .labels = labels};
    cv.support = support;
    cv.known = ARENA_TAKE(&arena, int64_t, classes);
    cv.first_fold = ARENA_TAKE(&arena, int64_t, classes + 1);
    cv.class_of = ARENA_TAKE(&arena, int32_t, labels->count);
    cv.fold_size = ARENA_TAKE(&arena, int64_t, labels->count);
    cv.fold = ARENA_TAKE(&arena, int64_t, labels->count);
    int64_t *assigned = ARENA_TAKE(&arena, int64_t, classes);
    if (arena.failed)
        return arena_free(&arena);
    labels_count(y, 0, cv.known);
    assign_folds(&cv, assigned);
    const bool ok = gather_support(&cv, error);
    for (int64_t k = 0; ok && k < labels->count; k++)
        normalise_support(&cv, k);
    arena_free(&arena);
    return ok;
}
