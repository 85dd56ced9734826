#include "propagate/balance.h"

#include "base/memory.h"
#include "base/report.h"
#include "propagate/size_constraint.h"

#include <math.h>
#include <string.h>

enum { WORTH_THREADS = 1 << 20 };

struct schedule {
    int rounds, steps;
    float anchor; /* the weight of the first scores, at unit deviation, beside diffused classes that lie in [0, 1] */
};

/* The first moves the borders to the sizes. In the second the graph has more say, and they settle where it is thin. */
static const struct schedule MOVING = {4, 8, 0.4f}, SETTLING = {6, 8, 0.03f};

/* One trial. Arrays of scores are rows x classes. */
struct mbo {
    const struct graph *w;
    int64_t rows, classes, free_count;
    float *step; /* for each edge, the chance that a lazy walk takes it */
    const int32_t *known;
    int32_t *free_rows; /* reached and not known */
    int32_t *label;
    float *first, *score, *spare;
    double *shift, *wanted, *shares, *cut, *volume; /* for each class */
    struct progress progress;
};

enum size_rule size_rule_named(const char *word)
{
    if (strcmp(word, "equal") == 0)
        return SIZES_EQUAL;
    if (strcmp(word, "labelled") == 0)
        return SIZES_LABELLED;
    return strcmp(word, "auto") == 0 ? SIZES_AUTO : SIZES_GIVEN;
}

static void find_steps(struct mbo *d)
{
    const struct graph *w = d->w;
    for (int64_t i = 0; i < w->nodes; i++) {
        double degree = 0;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            degree += w->weight[e];
        for (int64_t e = w->start[i]; degree > 0 && e < w->start[i + 1]; e++) {
            /* What is too small to count would only be slow to multiply. */
            const double chance = w->weight[e] / degree / 2;
            d->step[e] = chance > 1e-6 ? (float)chance : 0;
        }
    }
}

static void walk(struct mbo *d)
{
    const struct graph *w = d->w;
    const int64_t c = d->classes;
#pragma omp parallel for schedule(dynamic, 256) if (graph_edges(w) * c > WORTH_THREADS)
    for (int64_t i = 0; i < d->rows; i++) {
        float *restrict to = d->spare + i * c;
        for (int64_t k = 0; k < c; k++)
            to[k] = d->score[i * c + k] / 2;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
            const float *from = d->score + w->neighbour[e] * c, chance = d->step[e];
            for (int64_t k = 0; k < c; k++)
                to[k] += chance * from[k];
        }
    }
    float *walked = d->spare;
    d->spare = d->score;
    d->score = walked;
}

static void choose_labels(struct mbo *d)
{
    for (int64_t at = 0; at < d->free_count; at++) {
        const float *score = d->score + d->free_rows[at] * d->classes;
        int32_t best = 0;
        for (int32_t k = 1; k < d->classes; k++)
            best = score[k] + d->shift[k] > score[best] + d->shift[best] ? k : best;
        d->label[d->free_rows[at]] = best;
    }
}

static bool choose_labels_to_fit(struct mbo *d, struct error *error)
{
    if (!size_constraint_fit(d->score, d->classes, d->free_rows, d->free_count, d->wanted, d->shift, error))
        return false;
    choose_labels(d);
    return true;
}

static void diffuse_labels(struct mbo *d, const struct schedule *schedule)
{
    /* Not 0: diffusion would take zeros through the subnormal numbers, which are slow. */
    const float absent = 1e-9f;
    for (int64_t i = 0; i < d->rows; i++)
        for (int64_t k = 0; k < d->classes; k++)
            d->score[i * d->classes + k] = d->label[i] == k ? 1 : absent;
    /* Among few rows a long walk would cross a whole class. */
    const double steps = schedule->steps * fmin(1, fmax(0.25, sqrt((double)d->rows) / 45));
    for (int step = 1; step <= steps; step++)
        walk(d);
    for (int64_t k = 0; k < d->rows * d->classes; k++)
        d->score[k] += schedule->anchor * d->first[k];
    progress_add(&d->progress, 1);
}

/* Go back to the first scores and their labels. */
static void restart(struct mbo *d)
{
    memcpy(d->score, d->first, (size_t)(d->rows * d->classes) * sizeof *d->score);
    memset(d->shift, 0, (size_t)d->classes * sizeof *d->shift);
    choose_labels(d);
}

/* Turn d->shares, which are of the known and free rows together, into a number of free rows for each class. */
static void find_wanted(struct mbo *d)
{
    double total_share = 0, reached = (double)d->free_count, total = 0;
    memset(d->wanted, 0, (size_t)d->classes * sizeof *d->wanted);
    for (int64_t i = 0; i < d->rows; i++)
        if (d->known[i] != UNKNOWN) {
            d->wanted[d->known[i]]--;
            reached++;
        }
    for (int64_t k = 0; k < d->classes; k++)
        total_share += d->shares[k];
    for (int64_t k = 0; k < d->classes; k++) {
        d->wanted[k] = fmax(0, d->wanted[k] + reached * d->shares[k] / total_share);
        total += d->wanted[k];
    }
    for (int64_t k = 0; k < d->classes; k++)
        d->wanted[k] *= (double)d->free_count / total;
}

static bool run_constrained(struct mbo *d, const struct schedule *schedule, struct error *error)
{
    bool ok = true;
    for (int round = 0; ok && round < schedule->rounds; round++) {
        diffuse_labels(d, schedule);
        ok = choose_labels_to_fit(d, error);
    }
    return ok;
}

static bool move_borders(struct mbo *d, struct error *error)
{
    restart(d);
    find_wanted(d);
    if (!choose_labels_to_fit(d, error))
        return false;
    for (int64_t k = 0; k < d->classes; k++)
        d->shift[k] *= MOVING.anchor;
    return run_constrained(d, &MOVING, error);
}

static void release(struct mbo *d)
{
    memset(d->shift, 0, (size_t)d->classes * sizeof *d->shift);
    for (int round = 0; round < SETTLING.rounds; round++) {
        diffuse_labels(d, &SETTLING);
        choose_labels(d);
    }
}

/* Set d->shares to how many rows each class has; returns their sum. */
static double count_classes(struct mbo *d, const int32_t *label)
{
    double total = 0;
    memset(d->shares, 0, (size_t)d->classes * sizeof *d->shares);
    for (int64_t i = 0; i < d->rows; i++)
        if (label[i] != UNKNOWN) {
            d->shares[label[i]]++;
            total++;
        }
    return total;
}

/* Alone, the first would favour merging classes, and the second equal sizes. */
struct cut {
    double density;    /* the weight between classes over the pairs of rows between them */
    double normalised; /* the sum, over the classes, of the share of a class's weight that leaves it */
};

static struct cut measure_cut(struct mbo *d)
{
    const double total = count_classes(d, d->label);
    memset(d->cut, 0, (size_t)d->classes * sizeof *d->cut);
    memset(d->volume, 0, (size_t)d->classes * sizeof *d->volume);
    for (int64_t i = 0; i < d->rows; i++)
        for (int64_t e = d->w->start[i]; d->label[i] != UNKNOWN && e < d->w->start[i + 1]; e++) {
            d->cut[d->label[i]] += d->label[i] != d->label[d->w->neighbour[e]] ? d->w->weight[e] : 0;
            d->volume[d->label[i]] += d->w->weight[e];
        }
    struct cut cut = {0};
    double pairs = total * total;
    for (int64_t k = 0; k < d->classes; k++) {
        pairs -= d->shares[k] * d->shares[k];
        cut.density += d->cut[k];
        cut.normalised += d->volume[k] > 0 ? d->cut[k] / d->volume[k] : 0;
    }
    cut.density /= fmax(pairs, 1);
    return cut;
}

static void store_scores(const struct mbo *d, double *out)
{
    for (int64_t i = 0; i < d->rows; i++) {
        double *row = out + i * d->classes, greatest = -INFINITY;
        for (int64_t k = 0; d->label[i] != UNKNOWN && k < d->classes; k++) {
            row[k] = d->score[i * d->classes + k] + d->shift[k];
            greatest = row[k] > greatest ? row[k] : greatest; /* with fmax, gcc 12 for arm64 crashes */
        }
        if (d->known[i] != UNKNOWN)
            row[d->known[i]] = greatest + 1;
    }
}

/* Let the borders settle from the first sizes, from halfway to equal and from equal; keep a cut that is better both
 * ways. */
static bool seek_sizes(struct mbo *d, double *out, struct error *error)
{
    restart(d);
    struct cut best = measure_cut(d);
    for (int halves = 0; halves <= 2; halves++) {
        restart(d);
        const double equal = count_classes(d, d->label) / (double)d->classes;
        for (int64_t k = 0; k < d->classes; k++)
            d->shares[k] += (equal - d->shares[k]) * halves / 2;
        if (halves > 0 && !move_borders(d, error))
            return false;
        release(d);
        const struct cut cut = measure_cut(d);
        verbose("%d%% of the way to equal sizes: the cut's density is %.3g and normalised %.3g, against %.3g and %.3g",
                50 * halves, cut.density, cut.normalised, best.density, best.normalised);
        if (cut.density < best.density && cut.normalised < best.normalised) {
            best = cut;
            store_scores(d, out);
        }
    }
    return true;
}

/* The root mean square of the free rows' scores about their classes' means. It uses d->shift for those. */
static double deviation(struct mbo *d, const double *score)
{
    const int64_t c = d->classes;
    double *mean = memset(d->shift, 0, (size_t)c * sizeof *mean), squares = 0;
    for (int64_t at = 0; at < d->free_count * c; at++)
        mean[at % c] += score[d->free_rows[at / c] * c + at % c] / (double)d->free_count;
    for (int64_t at = 0; at < d->free_count * c; at++)
        squares += pow(score[d->free_rows[at / c] * c + at % c] - mean[at % c], 2);
    return sqrt(squares / (double)(d->free_count * c));
}

static void start_trial(struct mbo *d, const struct labels *y, const struct scores *f, int64_t trial)
{
    const double *score = scores_row(f, trial, 0);
    double largest = 0;
    d->known = labels_trial(y, trial);
    d->free_count = 0;
    for (int64_t i = 0; i < d->rows; i++) {
        d->label[i] = d->known[i];
        if (d->known[i] == UNKNOWN && f->reached[trial * d->rows + i])
            d->free_rows[d->free_count++] = (int32_t)i;
    }
    for (int64_t k = 0; k < d->rows * d->classes; k++)
        largest = fmax(largest, fabs(score[k]));
    const double scale = fmax(deviation(d, score), 1e-5 * largest);
    for (int64_t k = 0; k < d->rows * d->classes; k++)
        d->first[k] = scale > 0 ? (float)(score[k] / scale) : 0;
}

static bool balance_trial(struct mbo *d, enum size_rule rule, const double *counts, double *out, struct error *error)
{
    if (rule == SIZES_AUTO)
        return seek_sizes(d, out, error);
    count_classes(d, d->known);
    for (int64_t k = 0; rule != SIZES_LABELLED && k < d->classes; k++)
        d->shares[k] = rule == SIZES_GIVEN ? counts[k] : 1;
    if (!move_borders(d, error) || !run_constrained(d, &SETTLING, error))
        return false;
    store_scores(d, out);
    return true;
}

bool balance_scores(const struct graph *w, const struct labels *y, enum size_rule rule, const double *counts,
                    struct scores *f, struct error *error)
{
    const int64_t n = f->rows, c = f->classes.count, cells = n * c;
    if (!scores_check_labels(f, y, error))
        return false;
    struct arena arena = {.error = error};
    struct mbo d = {.w = w, .rows = n, .classes = c};
    d.step = ARENA_TAKE(&arena, float, w->start[n]);
    d.free_rows = ARENA_TAKE(&arena, int32_t, n);
    d.label = ARENA_TAKE(&arena, int32_t, n);
    d.first = ARENA_TAKE(&arena, float, cells);
    d.score = ARENA_TAKE(&arena, float, cells);
    d.spare = ARENA_TAKE(&arena, float, cells);
    d.shift = ARENA_TAKE(&arena, double, c);
    d.wanted = ARENA_TAKE(&arena, double, c);
    d.shares = ARENA_TAKE(&arena, double, c);
    d.cut = ARENA_TAKE(&arena, double, c);
    d.volume = ARENA_TAKE(&arena, double, c);
    bool ok = !arena.failed;
    if (ok)
        find_steps(&d);
    const int rounds = rule == SIZES_AUTO ? 2 * MOVING.rounds + 3 * SETTLING.rounds : MOVING.rounds + SETTLING.rounds;
    progress_start(&d.progress, "balancing", f->trials * rounds);
    for (int64_t trial = 0; ok && c > 1 && trial < f->trials; trial++) {
        start_trial(&d, y, f, trial);
        ok = d.free_count == 0 || balance_trial(&d, rule, counts, scores_row(f, trial, 0), error);
    }
    progress_end(&d.progress);
    return arena_free(&arena) && ok;
}
