#include "propagate/calibrate.h"

#include "base/memory.h"

#include <math.h>

/* Of a lazy random walk: enough to smooth away the spike in the scores at a labelled row. */
enum { STEPS = 4 };

/* Where degrees differ widely, so do the spikes, and the new boundaries would raise the normalised cut. */
static const double MOST_CUT_INCREASE = 0.01;

/* One class. The means are of its column, smoothed and over its spread. */
struct class_statistics {
    double labels, spread;
    double own, other; /* the mean at its own labels, and at the rest */
    double scale, shift;
};

struct calibration {
    const struct network *net;
    const int32_t *label;
    int64_t rows, classes;
    int32_t component;
    int32_t *near;         /* its labelled rows, then those one edge away, and so on */
    int64_t within[STEPS]; /* how many of those are within so many edges */
    int32_t *place;        /* of each row in `near`, from 1; 0 if it is not there */
    struct class_statistics *stats;
    struct arena arena;
};

static int32_t best_labelled_component(struct calibration *x)
{
    int32_t *labels = ARENA_TAKE(&x->arena, int32_t, x->net->components), best = 0;
    for (int64_t i = 0; labels && i < x->rows; i++)
        if (x->label[i] != UNKNOWN && ++labels[x->net->component[i]] > labels[best])
            best = x->net->component[i];
    return best;
}

static void add_near(struct calibration *x, int32_t row, int64_t *count)
{
    if (!x->place[row]) {
        x->near[(*count)++] = row;
        x->place[row] = (int32_t)*count;
    }
}

static void find_near(struct calibration *x)
{
    const struct graph *w = x->net->w;
    int64_t count = 0, at = 0;
    for (int32_t i = 0; i < x->rows; i++)
        if (x->label[i] != UNKNOWN && x->net->component[i] == x->component)
            add_near(x, i, &count);
    x->within[0] = count;
    for (int edges = 1; edges < STEPS; edges++) {
        for (; at < x->within[edges - 1]; at++)
            for (int64_t e = w->start[x->near[at]]; e < w->start[x->near[at] + 1]; e++)
                add_near(x, w->neighbour[e], &count);
        x->within[edges] = count;
    }
}

/* One step, for the first `count` of the near rows. `from` is by row if it is the first, and else by place. */
static void walk(const struct calibration *x, bool is_first, const double *from, int64_t count, double *restrict to)
{
    const struct graph *w = x->net->w;
    const int64_t c = x->classes;
#pragma omp parallel for schedule(dynamic, 256) if (count * c > 32768)
    for (int64_t at = 0; at < count; at++) {
        const int64_t i = x->near[at];
        const double degree = hierarchy_degree(&x->net->hierarchy, i);
        for (int64_t k = 0; k < c; k++)
            to[at * c + k] = from[(is_first ? i : at) * c + k] / 2;
        for (int64_t e = w->start[i]; degree > 0 && e < w->start[i + 1]; e++) {
            const double *there = from + (is_first ? w->neighbour[e] : x->place[w->neighbour[e]] - 1) * c;
            const double chance = w->weight[e] / degree / 2;
#pragma omp simd
            for (int64_t k = 0; k < c; k++)
                to[at * c + k] += chance * there[k];
        }
    }
}

/* The smoothed scores of the labelled rows, in the order of `near`; NULL without memory. */
static const double *smooth(struct calibration *x, const double *score)
{
    double *turns[2] = {ARENA_TAKE(&x->arena, double, x->within[STEPS - 1] * x->classes),
                        ARENA_TAKE(&x->arena, double, x->within[STEPS - 2] * x->classes)};
    if (x->arena.failed)
        return NULL;
    for (int step = 0; step < STEPS; step++) {
        walk(x, step == 0, score, x->within[STEPS - 1 - step], turns[step % 2]);
        score = turns[step % 2];
    }
    return score;
}

static void measure_spreads(const struct calibration *x, const double *score)
{
    double rows = 0;
    for (int64_t i = 0; i < x->rows; i++)
        if (x->net->component[i] == x->component) {
            const double size = network_rows_at(x->net, i);
            rows += size;
            for (int64_t k = 0; k < x->classes; k++)
                x->stats[k].spread += score[i * x->classes + k] * score[i * x->classes + k] * size;
        }
    for (int64_t k = 0; k < x->classes; k++)
        x->stats[k].spread = sqrt(x->stats[k].spread / rows);
}

static bool has_labels(const struct class_statistics *stats)
{
    return stats->labels > 0;
}

/* Returns the means over the classes that take part, with their number as `labels`. */
static struct class_statistics measure_means(const struct calibration *x, const double *smoothed)
{
    const int64_t labels = x->within[0];
    for (int64_t at = 0; at < labels; at++) {
        const int32_t own = x->label[x->near[at]];
        x->stats[own].labels++;
        for (int64_t k = 0; k < x->classes; k++)
            *(k == own ? &x->stats[k].own : &x->stats[k].other) += smoothed[at * x->classes + k];
    }
    struct class_statistics mean = {0};
    for (struct class_statistics *stats = x->stats; stats < x->stats + x->classes; stats++)
        if (has_labels(stats)) {
            mean.labels++;
            mean.own += stats->own /= stats->labels * stats->spread;
            mean.other += stats->other /= ((double)labels - stats->labels) * stats->spread;
        }
    mean.own /= mean.labels;
    mean.other /= mean.labels;
    return mean;
}

/* From 0 to 1: the share of the differences between the classes' own means that is not noise: 1 - 1/F, by one-way
 * ANOVA. */
static double explained_share(const struct calibration *x, const double *smoothed, double classes)
{
    const double labels = (double)x->within[0];
    double mean = 0, between = 0, within = 0;
    for (int64_t k = 0; k < x->classes; k++)
        mean += x->stats[k].labels * x->stats[k].own / labels;
    for (int64_t at = 0; at < x->within[0]; at++) {
        const int32_t own = x->label[x->near[at]];
        between += pow(x->stats[own].own - mean, 2);
        within += pow(smoothed[at * x->classes + own] / x->stats[own].spread - x->stats[own].own, 2);
    }
    return labels > classes && between > 0 ? fmax(0, 1 - within / (labels - classes) / (between / (classes - 1))) : 0;
}

/*
 * From 0 to 1. Scores that were level inside each class would give the largest a contrast of at most c / sqrt(c - 1).
 * When every class has several times that, the spikes at the labels remain, and their scores tell nothing.
 */
static double smoothness(const struct calibration *x, double classes)
{
    double least = INFINITY;
    for (const struct class_statistics *stats = x->stats; stats < x->stats + x->classes; stats++)
        if (has_labels(stats))
            least = isfinite(stats->own - stats->other) ? fmin(least, stats->own - stats->other) : 0;
    return least > 0 ? fmin(1, fmax(0, 3 - least * sqrt(classes - 1) / classes)) : 0;
}

/* The best class of each row of the component once the columns are mapped. */
static void predict(const struct calibration *x, const double *score, int32_t *best)
{
#pragma omp parallel for if (x->rows > 4096)
    for (int64_t i = 0; i < x->rows; i++) {
        double highest = -INFINITY;
        best[i] = x->label[i];
        for (int32_t k = 0; x->label[i] == UNKNOWN && k < x->classes; k++) {
            const double mapped = score[i * x->classes + k] * x->stats[k].scale + x->stats[k].shift;
            if (has_labels(&x->stats[k]) && mapped > highest) {
                highest = mapped;
                best[i] = k;
            }
        }
    }
}

/* The sum, over the predicted classes, of the share of a class's weight that leaves it. */
static double normalised_cut(struct calibration *x, const double *score, int32_t *best)
{
    const struct graph *w = x->net->w;
    double *cut = ARENA_TAKE(&x->arena, double, x->classes), *volume = ARENA_TAKE(&x->arena, double, x->classes),
           sum = 0;
    if (x->arena.failed)
        return NAN;
    predict(x, score, best);
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t e = w->start[i]; x->net->component[i] == x->component && e < w->start[i + 1]; e++) {
            cut[best[i]] += best[i] != best[w->neighbour[e]] ? w->weight[e] : 0;
            volume[best[i]] += w->weight[e];
        }
    for (int64_t k = 0; k < x->classes; k++)
        sum += volume[k] > 0 ? cut[k] / volume[k] : 0;
    return sum;
}

static void rescale(struct calibration *x, struct class_statistics mean, double share, double *score)
{
    /* The list of near rows has done its work. */
    int32_t *best = x->near;
    for (int64_t k = 0; k < x->classes; k++)
        x->stats[k].scale = 1;
    const double before = normalised_cut(x, score, best);
    for (struct class_statistics *stats = x->stats; stats < x->stats + x->classes; stats++)
        if (has_labels(stats)) {
            const double own = mean.own + share * (stats->own - mean.own);
            const double other = mean.other + share * (stats->other - mean.other);
            stats->scale = 1 / (stats->spread * (own - other));
            stats->shift = -other / (own - other);
        }
    if (!(normalised_cut(x, score, best) < before + MOST_CUT_INCREASE * mean.labels))
        return;
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t k = 0; x->net->component[i] == x->component && k < x->classes; k++)
            score[i * x->classes + k] = score[i * x->classes + k] * x->stats[k].scale + x->stats[k].shift;
}

bool calibrate_scores(const struct network *net, const int32_t *label, int64_t classes, double *score,
                      struct error *error)
{
    struct calibration x = {
        .net = net, .label = label, .rows = net->w->nodes, .classes = classes, .arena.error = error};
    x.component = best_labelled_component(&x);
    x.near = ARENA_TAKE(&x.arena, int32_t, x.rows);
    x.place = ARENA_TAKE(&x.arena, int32_t, x.rows);
    x.stats = ARENA_TAKE(&x.arena, struct class_statistics, classes);
    if (x.arena.failed)
        return arena_free(&x.arena);

    find_near(&x);
    const double *smoothed = smooth(&x, score);
    if (smoothed) {
        measure_spreads(&x, score);
        const struct class_statistics mean = measure_means(&x, smoothed);
        const double smooth_enough = mean.labels > 1 ? smoothness(&x, mean.labels) : 0;
        const double share = smooth_enough > 0 ? smooth_enough * explained_share(&x, smoothed, mean.labels) : 0;
        if (share > 0)
            rescale(&x, mean, share, score);
    }
    return arena_free(&x.arena);
}
