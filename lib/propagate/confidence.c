#include "propagate/confidence.h"

#include "propagate/label_heat.h"
#include "propagate/trials.h"

/* Heat assigned to no known class, which lowers the confidence of rows far from every label. */
static const double BACKGROUND = 0.03;

/* Diffusion blurs the classes together, so the odds that it gives are too even by about this power. */
static const double SHARPENING = 1.5;

struct assessment {
    struct heat_operator op;
    const struct labels *y;
    struct scores *f;
};

/* Even shares of the heat give 1 / classes, and a row with negligible heat gets under a half. */
static double confidence_from(struct label_heat label_heat, int64_t classes)
{
    double rivals = (double)max64(classes - 1, 1),
           other = (label_heat.total > label_heat.own ? label_heat.total - label_heat.own : 0);
    double odds = pow(rivals * (label_heat.own > 0 ? label_heat.own : 0) / (other + BACKGROUND), SHARPENING) / rivals;
    return fmin(odds / (1 + odds), fmax(label_heat.total, 0) / NEGLIGIBLE_HEAT / 2);
}

static bool assess_trial(const void *context, int64_t trial, struct error *error)
{
    const struct assessment *a = context;
    const struct scores *f = a->f;
    const int32_t *label = labels_trial(a->y, trial);
    struct arena arena = {.error = error};
    int32_t *best = ARENA_TAKE(&arena, int32_t, f->rows);
    struct label_heat *label_heat = ARENA_TAKE(&arena, struct label_heat, f->rows);
    if (arena.failed)
        return arena_free(&arena);

    FOR_PIECES (piece, f->rows)
        for (struct span s = piece_span(piece, f->rows); s.first < s.end; s.first++)
            best[s.first] = scores_best(f, trial, s.first);
    bool ok = label_heat_measure(&a->op, a->y, trial, best, label_heat, error);
    FOR_PIECES (piece, f->rows)
        for (struct span s = piece_span(piece, f->rows); s.first < s.end; s.first++)
            f->confidence[trial * f->rows + s.first] =
                label[s.first] != UNKNOWN ? 1 : confidence_from(label_heat[s.first], f->classes.count);
    arena_free(&arena);
    return ok;
}

bool confidence_assess(const struct network *net, const struct labels *y, struct scores *f, struct error *error)
{
    struct assessment a = {.y = y, .f = f};
    bool ok = heat_operator_build(&net->hierarchy, &a.op, error) &&
              run_trials(assess_trial, &a, f->trials, 4 * sizeof(struct lanes) * (double)f->rows, error);
    heat_operator_free(&a.op);
    return ok;
}
