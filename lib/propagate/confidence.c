#include "propagate/confidence.h"

#include "propagate/label_heat.h"

/* Warmth that belongs to no known class. It wins wherever the labels' own hardly arrives. */
static const double BACKGROUND = 0.03;

/* Diffusion blurs the classes together, so the odds that it gives are too timid by about this power. */
static const double SHARPENING = 1.5;

struct assessment {
    struct medium medium;
    const struct labels *y;
    struct scores *f;
};

/* Even shares of the heat give 1 / classes, and a cold row gets under a half. */
static double confidence_from(struct warmth warmth, int64_t classes)
{
    double rivals = (double)max64(classes - 1, 1), other = (warmth.total > warmth.own ? warmth.total - warmth.own : 0);
    double odds = pow(rivals * (warmth.own > 0 ? warmth.own : 0) / (other + BACKGROUND), SHARPENING) / rivals;
    return fmin(odds / (1 + odds), fmax(warmth.total, 0) / COLD / 2);
}

static bool assess_trial(const void *context, int64_t trial, struct error *error)
{
    const struct assessment *a = context;
    const struct scores *f = a->f;
    const int32_t *label = labels_trial(a->y, trial);
    struct pool pool = {.error = error};
    int32_t *best = POOL_TAKE(&pool, int32_t, f->rows);
    struct warmth *warmth = POOL_TAKE(&pool, struct warmth, f->rows);
    if (pool.failed)
        return pool_free(&pool);

    FOR_PIECES (piece, f->rows)
        for (struct span s = piece_span(piece, f->rows); s.first < s.end; s.first++)
            best[s.first] = scores_best(f, trial, s.first);
    bool ok = warmth_measure(&a->medium, a->y, trial, best, warmth, error);
    FOR_PIECES (piece, f->rows)
        for (struct span s = piece_span(piece, f->rows); s.first < s.end; s.first++)
            f->confidence[trial * f->rows + s.first] =
                label[s.first] != UNKNOWN ? 1 : confidence_from(warmth[s.first], f->classes.count);
    pool_free(&pool);
    return ok;
}

bool confidence_assess(const struct network *net, const struct labels *y, struct scores *f, struct error *error)
{
    struct assessment a = {.y = y, .f = f};
    bool ok = medium_build(&net->hierarchy, &a.medium, error) &&
              run_trials(assess_trial, &a, f->trials, 4 * sizeof(struct lanes) * (double)f->rows, error);
    medium_free(&a.medium);
    return ok;
}
